// What earlier releases left in a repository keeps its meaning.
import { describe, expect, test } from 'vitest';
import { Service } from '../../src/service/service';
import stored from '../fixtures/stored-by-0.2.0.json';
import { RULE } from '../support/findings';
import { APP, machine } from '../support/machine';

const { '.memory-stack-baseline.json': baseline, ...withoutBaseline } = stored.files;

async function reported(files) {
  const service = new Service({ machine: machine({ '.git/HEAD': '', ...files }) });
  const { findings } = await service.ask('check/report', { launchFolder: APP });
  const name = (path) => path.slice(APP.length + 1);
  return findings
    .map(({ path, start, severity, code }) => `${name(path)}:${start.line + 1} ${severity} ${code}`)
    .sort();
}

/** A finding can now come once for each assistant, and be a hint where another has the same cause. */
const places = (findings) => [...new Set(findings.map((it) => it.replace(/ (warning|hint) /, ' ')))].sort();

describe('from 0.2.0', () => {
  test('the configuration and the comments leave what they left then', async () => {
    expect(places(await reported(withoutBaseline))).toEqual(places(stored.reportedWithoutBaseline));
  });

  test('each comment is what silences its finding', async () => {
    const disarm = ([name, text]) => [name, text.replaceAll('memory-stack-ignore', 'remark')];
    const all = await reported(Object.fromEntries(Object.entries(withoutBaseline).map(disarm)));
    expect(places(all).filter((it) => !places(stored.reportedWithoutBaseline).includes(it))).toEqual([
      '.claude/rules/dot.md:4 pattern-never-matches',
      '.claude/rules/long.md:205 file-too-long',
      'CLAUDE.md:12 import-not-loaded',
      'CLAUDE.md:4 import-not-loaded',
    ]);
  });

  test("the baseline holds Claude Code's findings and Codex's", async () => {
    expect(baseline).toMatch(/agents-md-displaced[^]*codex-file-ignored/);
    expect(await reported(stored.files)).toEqual([]);
  });

  test('the baseline holds no new finding, and no total that has grown', async () => {
    const changed = {
      'packages/web/CLAUDE.md': 'Web.\n\n@gone.md\n@lost.md\n',
      '.claude/rules/api.md': `${stored.files['.claude/rules/api.md']}It also counts them.\n`,
    };
    expect(await reported({ ...stored.files, ...changed })).toEqual(
      expect.arrayContaining([
        'packages/web/CLAUDE.md:4 warning import-not-loaded',
        '.claude/rules/api.md:1 error read-over-budget',
      ]),
    );
  });
});

test('from 0.1.0, the configuration in its manual turns one code off and grades another', async () => {
  const files = { 'CLAUDE.md': 'line\n'.repeat(201), [RULE]: '---\nglobs: src/**\n---\nBe brief.\n', 'src/a.ts': '' };
  const configuration = '{ "findings": { "file-too-long": "off", "rule-always-loads": "error" } }';
  expect(await reported(files)).toEqual([
    `${RULE}:2 warning rule-always-loads`,
    expect.stringContaining('file-too-long'),
  ]);
  expect(await reported({ ...files, '.memory-stack.json': configuration })).toEqual([
    `${RULE}:2 error rule-always-loads`,
  ]);
});
