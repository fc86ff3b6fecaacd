import { describe, expect, test } from 'vitest';
import cases from '../../conformance/cases/conversations.json';
import { removed, tracked } from '../../support/git';
import { MEMORY } from '../../support/machine';
import { transcriptFiles } from '../../support/transcripts';
import { editing, inMemory, note, snapshot, undo } from '../../support/plans';

const INDEX = `${MEMORY}/MEMORY.md`;
const FACT = 'Migrations are never edited once merged.';
const notes = (bodies) =>
  inMemory(Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`${name}.md`, note(name, body)])));

async function reasonsIn(system) {
  const review = await system.ask('edits/review');
  return Object.fromEntries(review.notes.map(({ stem, reasons }) => [stem, reasons.map(({ sentence }) => sentence)]));
}

describe('the reasons for a decision', () => {
  test('a note names a file that is gone', async () => {
    const git = { ...tracked('src/b.ts'), ...removed({ 'src/old.ts': null }), 'src/b.ts': '' };
    const system = editing({ ...git, ...notes({ a: 'See `src/old.ts`.', b: 'See `src/b.ts`.' }) });
    expect((await system.ask('edits/review')).notes).toMatchObject([
      { stem: 'a', reasons: [{ kind: 'gone', sentence: 'src/old.ts was removed.', line: 8 }] },
    ]);
  });

  test('a note repeats an instruction, but not by saying the opposite or by one aside', async () => {
    const system = editing({
      'CLAUDE.md': `# App\n\nUse tabs. Migrations are **never** edited\r\nonce merged.\n`,
      ...notes({
        whole: FACT,
        part: `${FACT}\n\n**Why:** the checksum of each is kept in production, and a changed one stops the deploy.`,
        opposite: 'Migrations are always edited once merged.',
        aside: `The staging database is rebuilt every night from the newest backup. ${FACT}`,
        short: 'Use tabs.',
      }),
    });
    expect(await reasonsIn(system)).toEqual({
      whole: [`It repeats CLAUDE.md:3: "${FACT}"`],
      part: [`Part of it repeats CLAUDE.md:3: "${FACT}"`],
    });
  });

  test('of two notes that repeat each other, the second is settled once the first is forgotten', async () => {
    const system = editing(notes({ a: FACT, b: FACT }));
    expect(await reasonsIn(system)).toEqual({
      a: [`It repeats b.md:8: "${FACT}"`],
      b: [`It repeats a.md:8: "${FACT}"`],
    });
    await system.run('forget', { note: `${MEMORY}/a.md` });
    expect(await reasonsIn(system)).toEqual({});
  });

  test.each([
    [9, undefined],
    [10, [expect.stringMatching(/^It was never read in 10 conversations/)]],
  ])('a note was not read in %i conversations', async (count, reasons) => {
    const recorded = cases.find((it) => it.files[INDEX] && JSON.stringify(it.transcripts).includes(INDEX));
    const [[, transcript]] = Object.entries(transcriptFiles(recorded, 2_000_000));
    const system = editing({ [INDEX]: '- [idle](idle.md)\n', ...notes({ idle: 'x' }) });
    system.volume.utimesSync(`${MEMORY}/idle.md`, 1, 1);
    for (let id = 0; id < count; id++) system.write(MEMORY.replace(/memory$/, `${id}.jsonl`), transcript);
    expect((await reasonsIn(system)).idle).toEqual(reasons);
  });

  test('a note lies below the cut, where shorter entries would not help', async () => {
    const system = editing({ [INDEX]: `${'- fact\n'.repeat(200)}- [a](a.md)\n`, ...notes({ a: 'x' }) });
    expect(await system.ask('edits/review')).toMatchObject({
      indexes: [],
      notes: [{ reasons: [{ kind: 'below-cut' }] }],
    });
  });
});

test('a kept note does not come up again until it changes', async () => {
  const system = editing({ 'CLAUDE.md': FACT, ...notes({ a: FACT }) });
  await system.run('keepNote', { note: `${MEMORY}/a.md` });
  expect(await reasonsIn(system)).toEqual({});
  system.write(`${MEMORY}/a.md`, note('a', `${FACT} Really.`));
  expect(await reasonsIn(system)).toHaveProperty('a');
});

test('the changes of a pass are taken back as one', async () => {
  const index = '- [a](a.md) — one\n- [b](b.md) — two\n- [c](c.md) — three\n- [d](d.md) — four\n';
  const system = editing({ 'CLAUDE.md': 'x\n', [INDEX]: index, ...notes({ a: 'A', b: 'B', c: 'C', d: 'D' }) });
  const before = snapshot(system);
  const plans = [];
  for (const [name, step] of Object.entries({ a: 'keepNote', b: 'forget', c: 'promote', d: 'keepNote' }))
    plans.push(await system.run(step, { note: `${MEMORY}/${name}.md`, target: 'project' }));
  const { plan } = await undo(system, { title: 'Review', changes: plans.flatMap(({ changes }) => changes) });
  expect(plan.sideEffects).toEqual([]);
  expect(snapshot(system)).toEqual(before);
});

describe('shortening an index', () => {
  const shorten = (system) => system.run('shortenIndex', { index: INDEX });

  test.each(['\n', '\r\n'])('moves the longest entries into their notes, and no others, with %j', async (ending) => {
    const hook = (times) => `run \`npm run a b\` ${'and then wait '.repeat(times)}to the end`;
    const lines = [
      '# Index',
      '',
      `- [A](a.md) — ${hook(30)}`,
      '## Deploys',
      `- **[B](b.md)** — ${hook(1900)}`,
      '- [C](c.md) — c',
      '',
    ];
    const system = editing({ [INDEX]: lines.join(ending), ...notes({ a: 'A', b: 'B', c: 'C' }) });
    expect((await system.ask('edits/review')).indexes).toMatchObject([{ title: 'Shorten 1 entry of MEMORY.md' }]);
    expect(await shorten(system)).toMatchObject({ sideEffects: [], remarks: ['All of MEMORY.md loads now.'] });
    const now = system.read(INDEX).split(ending);
    expect(now.toSpliced(4, 1)).toEqual(lines.toSpliced(4, 1));
    expect(now[4]).toMatch(/^- \*\*\[B\]\(b\.md\)\*\* — run `npm run a b` and .{80,120} …$/);
    expect(system.read(`${MEMORY}/b.md`)).toBe(`${note('b', 'B')}\n## From the index\n\n- **B** — ${hook(1900)}\n`);
    expect(await system.ask('edits/review')).toEqual({ indexes: [], notes: [] });
  });

  test('takes sub-entries along, but never a link to another note', async () => {
    const log = Array.from({ length: 150 }, (_, at) => `  - release ${at}\n`).join('');
    const linking = `- [B](b.md) — b\n${log.replaceAll('release', 'step')}  - [C](c.md)\n`;
    const system = editing({
      [INDEX]: `- [A](a.md) — releases\n${log}${linking}`,
      ...notes({ a: 'A', b: 'B', c: 'C' }),
    });
    expect((await shorten(system)).sideEffects).toEqual([]);
    expect(system.read(INDEX)).toBe(`- [A](a.md) — releases …\n${linking}`);
    expect(system.read(`${MEMORY}/a.md`)).toContain(`- A — releases\n${log}`);
  });
});

test('with auto memory off, a store says that Claude gets none of it', async () => {
  const barrier = async (files) => (await editing({ ...notes({ a: 'A' }), ...files }).ask('notes/stores'))[0].barrier;
  expect(await barrier({})).toBeUndefined();
  expect(await barrier({ '.claude/settings.json': '{"autoMemoryEnabled":false}' })).toBe('off');
});
