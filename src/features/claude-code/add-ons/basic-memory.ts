import { describeFault, describeGaps } from '../../../analysis/search/searchable';
import { topSetting } from '../../../assistants/claude-code/settings/layers';
import { isRecord, valueAt } from '../../../base/collections';
import { withoutBom } from '../../../base/text';
import { FIELDS, walkMarkdownFiles } from '../../../formats/markdown-files';
import type { Item } from '../../../model/add-on';
import { PathNames } from '../../../workspace/path-names';
import { gitExpressionOf } from '../../../workspace/patterns/git-line';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import { TEXT } from '../../../workspace/text-reader';
import { type AddOnKind, type ItemList, listCollection } from './add-on';
import { type Home, hostedBy, notOnDisk, type Setup, textAt } from './homes';

const ALWAYS_IGNORED = ['.*', 'node_modules'];

function configFolderOf(setup: Setup): string {
  const given = setup.variable('BASIC_MEMORY_CONFIG_DIR');
  if (given) return setup.path(given);
  const xdg = setup.variable('XDG_CONFIG_HOME');
  return xdg ? setup.path(xdg, 'basic-memory') : setup.path('~/.basic-memory');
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

interface Project {
  readonly name: string;
  /** Absent if it is not on this disk. */
  readonly folder?: string;
  readonly home: Home;
}

/** `entry` is `{path, mode}`, or in older versions a path. */
async function locateProject(setup: Setup, name: string, entry: unknown): Promise<Project> {
  if (textAt(entry, 'mode') === 'cloud') return { name, home: hostedBy('Basic Memory Cloud') };
  const written = typeof entry === 'string' ? entry : textAt(entry, 'path');
  const folder = setup.path(written);
  if (written && (await setup.has('folder', folder))) return { name, folder, home: setup.onDisk(folder) };
  return { name, home: notOnDisk('the folder that its config.json names, or ~/basic-memory') };
}

/** The chosen one first. */
async function findProjects(setup: Setup): Promise<[Project, ...Project[]]> {
  const config = await setup.settingsIn(configFolderOf(setup), 'config.json');
  const projects = valueAt(config, 'projects');
  const names = Object.keys(isRecord(projects) ? projects : {});
  const chosen = chosenNames(setup, config).find((it) => names.some((known) => known === it)) ?? names[0];
  if (typeof chosen !== 'string') {
    return [await locateProject(setup, 'main', setup.variable('BASIC_MEMORY_HOME') || '~/basic-memory')];
  }
  const locate = (name: string): Promise<Project> => locateProject(setup, name, valueAt(projects, name));
  return [await locate(chosen), ...(await Promise.all(names.filter((name) => name !== chosen).map(locate)))];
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
    gitExpressionOf,
  );
}

async function notesIn(setup: Setup, folder: string): Promise<ItemList> {
  const { disk } = setup.launch;
  const ignored = await ignoreListOf(setup, folder);
  const notes: Item[] = [];
  const names = new PathNames(setup.launch);
  const walk = await walkMarkdownFiles(disk, folder);
  const unread = describeGaps(names, walk);
  for (const { path } of walk.files) {
    const id = disk.paths.relative(folder, path);
    if (isMatch(ignored.decide(id))) continue;
    const { value: note, fault } = await disk.read(path, FIELDS);
    unread.push(...describeFault(names, path, fault));
    if (!note) continue;
    const title = textAt(note.fields, 'title') || disk.paths.name(path);
    const detail = disk.paths.relative(folder, disk.paths.parent(path));
    notes.push({ id, title, detail, text: note.source, path, source: 'file' });
  }
  return { items: notes, unread };
}

const CHOSEN_NOTES = {
  id: 'notes',
  title: 'Notes',
  seen: "when Claude asks Basic Memory, or in the plugin's briefing",
};

const otherNotes = (name: string): typeof CHOSEN_NOTES => ({
  id: `notes of ${name}`,
  title: `Notes of ${name}`,
  seen: `when Claude uses Basic Memory's project ${name}`,
});

export const basicMemory: AddOnKind = {
  id: 'basic-memory',
  name: 'Basic Memory',
  pluginNames: ['basic-memory'],
  serverSign: /\bbasic-memory\b.{0,200} mcp\b|[ \\/]bm(\.exe)? mcp\b/,
  hookSign: /\bbasic-memory\b/,
  injects: 'a briefing at launch',
  async storage(setup) {
    const projects = await findProjects(setup);
    const collections = projects.flatMap(({ name, folder }, index) =>
      folder ? listCollection(index ? otherNotes(name) : CHOSEN_NOTES, () => notesIn(setup, folder)) : [],
    );
    const elsewhere = projects.filter(({ folder }) => !folder).map(({ name, home }) => `${name}: ${home.sentence}`);
    return { home: projects[0].home, collections, elsewhere };
  },
};
