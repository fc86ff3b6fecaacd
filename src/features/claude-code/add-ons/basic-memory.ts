import { isRecord, valueAt } from '../../../base/collections';
import { topSetting } from '../../../assistants/claude-code/settings/layers';
import { withoutBom } from '../../../base/text';
import { FIELDS, findMarkdownFiles } from '../../../formats/markdown-files';
import type { Item } from '../../../model/add-on';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import { TEXT } from '../../../workspace/text-reader';
import { type AddOnKind, listCollection, type Setup } from './add-on';
import { hostedBy, isFolder, notOnDisk, onDisk, pathFrom, settingsIn, textAt } from './homes';

const ALWAYS_IGNORED = ['.*', 'node_modules'];

function configFolderOf(setup: Setup): string {
  const given = setup.variable('BASIC_MEMORY_CONFIG_DIR');
  if (given) return pathFrom(setup, given);
  const xdg = setup.variable('XDG_CONFIG_HOME');
  return xdg ? pathFrom(setup, xdg, 'basic-memory') : pathFrom(setup, '~/.basic-memory');
}

/** The most binding first. */
function chosenNames(setup: Setup, config: unknown): unknown[] {
  const words = setup.servers.flatMap(({ command }) => command.flatMap((word) => word.split(/(?<=^--project)=/)));
  return [
    words.includes('--project') ? words[words.indexOf('--project') + 1] : undefined,
    setup.variable('BASIC_MEMORY_MCP_PROJECT'),
    topSetting(setup.launch.layers, 'basicMemory', 'primaryProject')?.value,
    textAt(config, 'default_project'),
  ];
}

/** An entry of `projects`: `{path, mode}`, or in older versions a path. */
function chosenProject(setup: Setup, config: unknown): unknown {
  const projects = valueAt(config, 'projects');
  const names = Object.keys(isRecord(projects) ? projects : {});
  const name = chosenNames(setup, config).find((it) => names.some((known) => known === it)) ?? names[0];
  if (typeof name === 'string') return valueAt(projects, name);
  return setup.variable('BASIC_MEMORY_HOME') || '~/basic-memory';
}

async function ignoreListOf(setup: Setup, folder: string): Promise<GitignoreList<undefined>> {
  const { disk } = setup.launch;
  const files = [
    disk.paths.child(configFolderOf(setup), '.bmignore'),
    ...['.bmignore', '.gitignore'].map((name) => disk.paths.child(folder, name)),
  ];
  const sources = await Promise.all(files.map(async (path) => (await disk.read(path, TEXT)).value?.source ?? ''));
  const lines = [...ALWAYS_IGNORED, ...sources.flatMap((source) => withoutBom(source).split(/\r?\n/))];
  return new GitignoreList(
    lines.map((text) => ({ text, owner: undefined })),
    false,
  );
}

async function notesIn(setup: Setup, folder: string): Promise<Item[]> {
  const { disk } = setup.launch;
  const ignored = await ignoreListOf(setup, folder);
  const notes: Item[] = [];
  for (const { path } of await findMarkdownFiles(disk, folder)) {
    const id = disk.paths.relative(folder, path);
    const note = isMatch(ignored.decide(id)) ? undefined : (await disk.read(path, FIELDS)).value;
    if (!note) continue;
    const title = textAt(note.fields, 'title') || disk.paths.name(path);
    const detail = disk.paths.relative(folder, disk.paths.parent(path));
    notes.push({ id, title, detail, text: note.source, path, source: 'file' });
  }
  return notes;
}

export const basicMemory: AddOnKind = {
  id: 'basic-memory',
  name: 'Basic Memory',
  pluginNames: ['basic-memory'],
  serverSign: /\bbasic-memory\b.{0,200} mcp\b/,
  hookSign: /\bbasic-memory\b/,
  injects: 'a briefing at launch',
  async storage(setup) {
    const config = await settingsIn(setup, pathFrom(setup, configFolderOf(setup), 'config.json'));
    const project = chosenProject(setup, config);
    const written = typeof project === 'string' ? project : textAt(project, 'path');
    if (textAt(project, 'mode') === 'cloud') return { home: hostedBy('Basic Memory Cloud') };
    const folder = pathFrom(setup, written);
    if (!written || !(await isFolder(setup, folder))) {
      return { home: notOnDisk('the folder that its config.json names, or ~/basic-memory') };
    }
    const about = { id: 'notes', title: 'Notes', seen: "when Claude asks Basic Memory, or in the plugin's briefing" };
    return { home: onDisk(setup, folder), collections: [listCollection(about, () => notesIn(setup, folder))] };
  },
};
