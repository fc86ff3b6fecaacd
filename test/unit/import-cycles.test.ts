import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const SRC = path.join(import.meta.dirname, '../../src');

/** For each source file, those that it imports: for types, and on first use, too. */
function importGraph() {
  const names = fs.readdirSync(SRC, { recursive: true, encoding: 'utf8' });
  const files = new Set(names.filter((name) => name.endsWith('.ts')));
  const importsOf = (file: string) =>
    ts
      .preProcessFile(fs.readFileSync(path.join(SRC, file), 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => path.join(path.dirname(file), fileName))
      .flatMap((target) => [`${target}.ts`, path.join(target, 'index.ts')].find((it) => files.has(it)) ?? []);
  return new Map([...files].map((file) => [file, importsOf(file)]));
}

function findCycles(graph: ReadonlyMap<string, string[]>) {
  const cycles: string[] = [];
  const visited = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of graph.get(file) ?? []) visit(imported, [...trail, file]);
  }
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

const graph = importGraph();

test('no source file imports itself through others', () => {
  expect(findCycles(graph)).toEqual([]);
});

test('an import that closes a cycle is found', () => {
  const [paths, environment] = [path.join('base', 'paths.ts'), path.join('base', 'environment.ts')];
  const withCycle = new Map([[paths, []], ...graph, [environment, [paths]]]);
  expect(findCycles(withCycle)).toContain(`${paths} > ${environment} > ${paths}`);
});
