import { expect, test } from 'vitest';
import { RULE } from '../../support/findings';
import { absolute, GIT, scoped } from '../../support/machine';
import { askingQuill } from '../../support/made-up';
import { apply } from '../../support/plans';

const QUILL_RULE = '.quill/rules/q.md';
const CODE = { ...GIT, 'QUILL.md': 'See `src/api/a.ts`.', 'src/api/a.ts': '', 'lib/b.ts': '' };

async function renameApi(files, to, assistant) {
  const system = askingQuill({ ...CODE, ...files });
  const moves = [{ from: absolute('src/api'), to: absolute(to) }];
  system.volume.renameSync(moves[0].from, moves[0].to);
  const plan = await system.ask('edits/followMoves', { moves, assistant });
  await apply(system, plan);
  return { ...system, plan };
}

test.each(['claude', 'quill'])(
  'while %s is shown, a rename is followed for each assistant in its own dialect',
  async (shown) => {
    const files = { [RULE]: scoped('src/api/**'), [QUILL_RULE]: scoped('src/api/**') };
    const { read, plan } = await renameApi(files, 'api', shown);
    expect([RULE, QUILL_RULE, 'QUILL.md'].map((it) => read(it))).toEqual([
      scoped('/api/**'),
      scoped('api/**'),
      'See `api/a.ts`.',
    ]);
    expect(plan.sideEffects).toEqual([]);
  },
);

test('what a rename changes for another assistant is named', async () => {
  const { plan } = await renameApi({ [QUILL_RULE]: scoped('**/server/**') }, 'src/server', 'claude');
  expect(plan.sideEffects).toEqual([expect.stringMatching(/^Quill: .quill\/rules\/q.md now loads with 1 file/)]);
});

test("a fix is judged by its own assistant's rules", async () => {
  const { ask } = askingQuill({ ...CODE, [QUILL_RULE]: scoped('/src/**') });
  const [group] = (await ask('check/safeFixes', { tried: [] })).groups;
  const [{ plan }] = await ask('check/judgeFixes', { group });
  expect(plan.changes).toMatchObject([{ after: scoped('src/**') }]);
  expect(plan.outcome).toContain(`${QUILL_RULE} now loads with 1 file`);

  const change = { ...group[0].fix.changes[0], after: scoped('api/**') };
  const wrong = [
    { ...group[0], fix: { ...group[0].fix, changes: [change], intent: { loads: [{ path: change.path }] } } },
  ];
  expect(await ask('check/judgeFixes', { group: wrong })).toMatchObject([
    { whyNot: `${QUILL_RULE} would not load: its patterns match no file of the project.` },
  ]);
});
