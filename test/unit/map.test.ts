import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/base/collections';
import { areaAt, buildAreas } from '../../src/hosts/webview/areas';
import { layOut, SHORTEST_SIDE } from '../../src/hosts/webview/layout';
import { Service } from '../../src/service/service';
import { APP, GIT, machine, scoped } from '../support/machine';

const BOX = { left: 0, top: 0, width: 900, height: 400 };
const mapOf = (files, assistant) =>
  new Service({ machine: machine(files) }).ask('map/get', { launchFolder: APP, assistant });

test('a chain of folders is one area, and the deep one gets its tile', async () => {
  const others = Array.from({ length: 60 }, (_, index) => [`app/src/main/${index}.kt`, '']);
  const files = { ...Object.fromEntries(others), 'app/src/play/java/com/x/Billing.kt': '' };
  const root = buildAreas(await mapOf({ ...files, '.claude/rules/play.md': scoped('**/play/**') }), -1);
  const costly = layOut(root, BOX).filter(({ area, kind }) => kind === 'leaf' && area.tokens);
  expect(costly.map(({ area }) => area.name)).toEqual(['play/java/com/x/']);
  expect(['app/src/play/java/com/x/', 'app/src/gone/'].map((path) => areaAt(root, path).name)).toEqual([
    'play/java/com/x/',
    'app/src/',
  ]);
});

test('every file is in a tile that can be seen', () => {
  const folder = fc.record({ above: fc.nat(), files: fc.constantFrom(0, 0, 1, 1, 2, 9, 80, 3000, 90_000) });
  fc.assert(
    fc.property(fc.array(folder, { minLength: 1, maxLength: 400, size: 'max' }), (specs) => {
      const folders = specs.map(({ above, files }, index) => ({
        name: `f${index}`,
        parent: index ? above % index : -1,
        groups: files ? [{ addition: 0, files, example: 'a.ts' }] : [],
      }));
      const root = buildAreas({ folders, additions: [{ sources: [], tokens: 0 }] }, -1);
      const tiles = layOut(root, BOX).filter(({ kind }) => kind !== 'frame');
      expect(sum(tiles, ({ area }) => area.files)).toBe(sum(specs, ({ files }) => files));
      expect(tiles.filter(({ width, height }) => Math.min(width, height) < SHORTEST_SIDE)).toEqual([]);
    }),
    { seed: 20261231, numRuns: 150 },
  );
});

test("Codex's map shows what a launch in each folder adds, and what is cut", async () => {
  const files = { 'AGENTS.md': 'Top.', 'a/AGENTS.md': 'word '.repeat(8000), 'a/deep/x.ts': '', 'b/y.ts': '' };
  const { addedBy, folders, additions, onRead } = await mapOf({ ...GIT, ...files }, 'codex');
  const labelsOf = ({ addition }) => additions[addition].sources.map((index) => onRead[index].label);
  expect(addedBy).toBe('launch');
  expect(Object.fromEntries(folders.map(({ name, groups }) => [name, groups.flatMap(labelsOf)]))).toEqual({
    app: [],
    a: [],
    deep: ['a/AGENTS.md (cut)'],
    b: [],
  });
});
