import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { LaunchFolders } from '../../src/hosts/lsp/launch-folders';
import { loadView, storeView } from '../../src/hosts/vscode/stored-view';

const top = mkdtempSync(join(tmpdir(), 'ms-view-'));
afterAll(() => rmSync(top, { recursive: true }));

function folder(name: string): string {
  mkdirSync(join(top, name), { recursive: true });
  return join(top, name);
}

const [repo, shop, billing] = [folder('repo'), folder('repo/shop'), folder('repo/shop/billing')];
const [docs, blog, elsewhere] = [folder('repo/docs'), folder('blog'), folder('elsewhere')];
const roots = [shop, docs, blog];

function stateWith(values: Record<string, unknown>) {
  const state = {
    get: (key: string) => values[key],
    update: (key: string, value: unknown) => Promise.resolve(void (values[key] = JSON.parse(JSON.stringify(value)))),
  };
  return state as unknown as Parameters<typeof loadView>[0];
}

const open = (state: ReturnType<typeof stateWith>, folders = roots) =>
  new LaunchFolders(folders, loadView(state, folders));

it.each([
  ['nothing', {}, roots],
  ['a package', { launchFolder: billing }, [billing, docs, blog]],
  ['a package, with another root last in use', { launchFolder: billing, lastFolder: blog }, [billing, docs, blog]],
  ['the repository above two roots', { launchFolder: repo, lastFolder: blog }, [repo, repo, blog]],
  ['a folder elsewhere', { launchFolder: elsewhere, lastFolder: docs }, [shop, elsewhere, blog]],
])('0.1.0 or 0.2.0 stored %s', (_, stored, launches) => {
  const folders = open(stateWith(stored));
  expect(roots.map((root) => folders.for(join(root, 'a.ts')))).toEqual(launches);
});

it('keeps the root last in use, a choice that is gone, and one made without a workspace', () => {
  const gone = join(shop, 'gone');
  expect(open(stateWith({ lastFolder: blog })).for(undefined)).toBe(blog);
  expect(open(stateWith({ launchFolder: gone })).choiceFor(shop)).toEqual({ folder: gone, isGone: true });
  expect(open(stateWith({ launchFolder: billing }), []).all()).toEqual([billing]);
});

it('does not bring an old choice back after Automatic', async () => {
  const state = stateWith({ launchFolder: billing });
  await storeView(state, open(state).viewWithChoice(shop, undefined));
  expect(open(state).all()).toEqual(roots);
});
