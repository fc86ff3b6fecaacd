import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../../scripts/editor/sandbox.mjs';
import { DISMISSALS } from '../../../src/analysis/findings/policy/dismissals';
import { policyKeys } from '../../../src/analysis/findings/policy/policy-keys';
import { REFERENCE_FILES } from '../../../src/analysis/findings/reference';
import { FEATURES, KINDS } from '../../support/catalog';

const read = (name) => fs.readFileSync(path.join(ROOT, name), 'utf8').replaceAll('\r\n', '\n');

const sourcesIn = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts') && (folder !== 'src/features' || name.includes('checks')))
    .map((name) => read(path.join(folder, name)))
    .join('\n');

const CHECKS = ['src/analysis/findings', 'src/features'].map(sourcesIn).join('\n');

test.each(Object.entries(REFERENCE_FILES))('%s is current; if not, run "npm run docs"', (name, textOf) => {
  expect(read(name)).toBe(textOf(FEATURES));
});

test('no code is declared twice, and every one that is declared is in the catalog', () => {
  const valueOf = (constant) => new RegExp(`const ${constant} = '([^']+)'`).exec(sourcesIn('src/assistants'))?.[1];
  const declared = [...CHECKS.matchAll(/code: (?:'([^']+)'|(\w+)),\s+grade:/g)].map(
    ([, code, constant]) => code ?? valueOf(constant),
  );
  expect(KINDS.map(({ code }) => code).sort()).toEqual([...new Set(declared)].sort());
});

test('every code has test cases', () => {
  const tests = sourcesIn('test/unit');
  expect(KINDS.map(({ code }) => code).filter((code) => !tests.includes(code))).toEqual([]);
});

test('every fix that the code can offer is declared', () => {
  const declared = [...KINDS.flatMap(({ fixes }) => fixes), ...DISMISSALS].map(({ id }) => id);
  const offered = [...CHECKS.matchAll(/(?:\bfix\(\s*|\bid: )'([^']+)'/g)].map(([, id]) => id);
  expect(offered.length).toBeGreaterThan(declared.length);
  expect(offered.filter((id) => !declared.includes(id))).toEqual([]);
});

test('the page on CI has every key of the configuration', () => {
  expect(Object.keys(policyKeys(FEATURES)).filter((key) => !read('docs/ci.md').includes(`| \`${key}\` |`))).toEqual([]);
});
