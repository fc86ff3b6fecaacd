import { describe, expect, test } from 'vitest';
import { KINDS } from './catalog';
import { APP, loadedPaths, machine, MEMORY, scoped } from './machine';
import { apply, carryOut, findingsOf } from './plans';

export const RULE = '.claude/rules/r.md';
export const SETTINGS = '.claude/settings.json';
export const INDEX = `${MEMORY}/MEMORY.md`;
export const CODE = { 'src/a.ts': '', 'src/a.test.ts': '', 'src/gen/b.ts': '', 'lib/c.js': '' };
export const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
export const rule = (yaml) => ({ [RULE]: `---\n${yaml}\n---\nbody\n` });
export const patterns = (...list) => ({ [RULE]: scoped(...list) });
export const excludes = (...list) => ({
  'docs/CLAUDE.md': 'docs',
  [SETTINGS]: JSON.stringify({ claudeMdExcludes: list }),
});
export const lines = (count, line = 'line\n') => line.repeat(count);

// A case: the files, the text under the finding, and what must hold once its first fix is applied.
export const scopedToSource = { loads: { 'src/a.ts': RULE }, skips: { 'lib/c.js': RULE } };
export const imports = (file) => ({ loads: { 'src/a.ts': file } });

// Each text file also as Windows saves it.
const onWindows = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      typeof content === 'string' && content.includes('\n') && !name.startsWith('.git')
        ? `\uFEFF${content.replaceAll('\n', '\r\n')}`
        : content,
    ]),
  );

function textUnder(system, { path, start, end }) {
  const text = system.read(path).replace(/^\uFEFF/, '');
  const line = text.split(/\r?\n/)[start.line];
  return line.slice(start.column, end.line > start.line ? undefined : end.column);
}

async function expectFinding(code, files, marked, after) {
  const system = machine({ ...CODE, ...files });
  const found = (await findingsOf(system)).filter((finding) => finding.code === code);
  expect(found).toHaveLength(1);
  if (marked) expect(textUnder(system, found[0])).toBe(marked);
  const fixes = (await found[0].fixes?.()) ?? [];
  const declared = KINDS.find((kind) => kind.code === code).fixes.map(({ id }) => id);
  expect(declared).toEqual(expect.arrayContaining(fixes.map(({ id }) => id)));
  const [plan] = fixes;
  expect(!!plan).toBe(!!after);
  if (!plan) return;

  const { sideEffects } = await carryOut(system, plan);
  expect(sideEffects.filter((it) => /would (be lost|be reworded|stand under)/.test(it))).toEqual([]);
  expect((await findingsOf(system)).some((finding) => finding.code === code)).toBe(!!after.remains);
  for (const [file, path] of Object.entries(after.loads ?? {}))
    expect(loadedPaths(await system.stack(file))).toContain(path);
  for (const [file, path] of Object.entries(after.skips ?? {}))
    expect(loadedPaths(await system.stack(file))).not.toContain(path);
  if (after.keeps) expect(system.read(found[0].path).replaceAll('\r\n', '\n')).toContain(after.keeps);
  if (after.gets) expect((await system.stack()).loaded.at(-1).text).toContain(after.gets);
  for (const { before, after: text } of plan.changes) {
    if (typeof before === 'string' && before.includes('\r\n') && text)
      expect(text).toMatch(/^\uFEFF(?:[^\r\n\uFEFF]|\r\n)*$/);
  }
}

const textsOf = async (system) =>
  (await system.stack('src/a.ts')).loaded.map(({ source, text }) => [source.path, text.replace(/\r\n?/g, '\n')]);

/** Each way to dismiss the finding removes it, and changes nothing that Claude gets. */
async function expectDismissals(code, files) {
  const ofCode = async (system) => (await findingsOf(system)).filter((finding) => finding.code === code);
  const [finding] = await ofCode(machine({ ...CODE, ...files }));
  const dismissals = await finding.dismissals();
  // The baseline is shared, so it takes neither a secret nor a personal file.
  const fitsBaseline = !finding.isSecret && finding.path.startsWith(APP) && !finding.path.includes('.local.');
  const offered = fitsBaseline ? /^(silence-here|add-to-baseline),turn-off$/ : /^(silence-here,)?turn-off$/;
  expect(dismissals.map(({ id }) => id).join()).toMatch(offered);
  for (const dismissal of dismissals) {
    const system = machine({ ...CODE, ...files });
    const before = await textsOf(system);
    await apply(system, dismissal);
    expect([dismissal.id, await ofCode(system), await textsOf(system)]).toEqual([dismissal.id, [], before]);
  }
}

/** `found` and `nearMisses` hold the cases of each code. */
export function describeFindings(found, nearMisses) {
  describe.each(Object.keys(found))('%s', (code) => {
    for (const [files, marked, after] of found[code]) {
      const title = JSON.stringify(files).slice(0, 110);
      test(`finds ${title}`, () => expectFinding(code, files, marked, after));
      test(`finds with BOM and CRLF ${title}`, () => expectFinding(code, onWindows(files), marked, after));
      test(`dismisses ${title}`, () => expectDismissals(code, files));
    }
    for (const files of nearMisses[code]) {
      test(`passes ${JSON.stringify(files).slice(0, 110)}`, async () => {
        expect((await findingsOf(machine({ ...CODE, ...files }))).map(({ message }) => message)).toEqual([]);
      });
    }
  });
}
