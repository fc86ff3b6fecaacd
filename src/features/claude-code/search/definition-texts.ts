import {
  describeFault,
  describeGaps,
  type Gathered,
  never,
  type Searchable,
} from '../../../analysis/search/searchable';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { SKILL_FILE } from '../../../assistants/claude-code/listings/built-in';
import type { Examined } from '../../../assistants/claude-code/listings/definition';
import { definitionFolders } from '../../../assistants/claude-code/listings/folders';
import { allDefinitions } from '../../../assistants/claude-code/listings/inventory';
import { explainCause } from '../../../assistants/claude-code/listings/words';
import { AGENT_MEMORY_FOLDERS } from '../../../assistants/claude-code/names';
import { flatMapAsync } from '../../../base/collections';
import { linesOf } from '../../../base/text';
import { walkMarkdownFiles } from '../../../formats/markdown-files';
import type { MemoryDocument } from '../../../formats/memory-document';
import { type FolderWalk, walkFolder } from '../../../workspace/folder-walk';
import { PathNames } from '../../../workspace/path-names';
import { TEXT } from '../../../workspace/text-reader';

const LISTED_KEYS = ['name', 'description', 'when_to_use', 'when-to-use'];
const UNSEARCHED = ['unreadable', 'too-long', 'too-large', 'undetermined'];

/** For its front matter, which makes its line in a listing, and for its body. */
function seenOf(definition: Examined, names: PathNames): { head: string; body: string } {
  const { kind, name, area } = definition;
  const body = kind === 'output-style' ? 'at launch' : `when ${name} is used`;
  if (!definition.cause) return { head: area ? `in its listing for ${area}` : 'in its listing, at launch', body };
  const always = (seen: string): { head: string; body: string } => ({ head: seen, body: seen });
  switch (definition.cause.kind) {
    case 'on-request':
      return { head: never('it is not listed'), body: `when you call ${name}` };
    case 'awaits-read':
    case 'no-match':
      return { head: 'in its listing, once Claude reads a file that matches', body };
    case 'undetermined':
      return always(`could not be determined: ${explainCause(definition, names).sentence}`);
    default:
      return always(never(explainCause(definition, names).sentence));
  }
}

function seenByLine(definition: Examined, document: MemoryDocument, names: PathNames): Searchable['seen'] {
  const { head, body } = seenOf(definition, names);
  const listedKeys = definition.kind === 'agent' ? [...LISTED_KEYS, 'tools', 'disallowedTools'] : LISTED_KEYS;
  return (line) => {
    const offset = linesOf(document).offsetAt({ line: line - 1, column: 0 });
    if (offset >= document.bodyStart) return body;
    const key = document.frontMatter?.keys.findLast(({ span }) => span.start <= offset);
    return key && listedKeys.includes(key.name) ? head : never('this part of the front matter is not in its listing');
  };
}

type About = Pick<Searchable, 'source' | 'seen'>;

async function readTexts({ disk }: ClaudeLaunch, walk: FolderWalk, about: About, names: PathNames): Promise<Gathered> {
  const texts: Searchable[] = [];
  const problems = describeGaps(names, walk);
  for (const { path } of walk.files) {
    const { value, fault } = await disk.read(path, TEXT);
    if (value) texts.push({ ...about, path, name: names.path(path), text: value.source });
    problems.push(...describeFault(names, path, fault));
  }
  return { texts, problems };
}

/** What is installed or hidden, such as `.venv` and `.env`, is no part of what a skill says. */
const isSkillsOwn = (name: string): boolean => !/^(\.|node_modules$|__pycache__$)/.test(name);

const MEDIA_NAME = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|ttf|otf|woff2?|mp[34]|docx|xlsx|pptx)$/i;

/** The files beside a skill, which it can tell Claude to open or run. */
async function companionTexts(launch: ClaudeLaunch, skill: Examined, names: PathNames): Promise<Gathered> {
  const { paths } = launch.disk;
  if (paths.name(skill.path) !== SKILL_FILE) return { texts: [] };
  const { files, gaps } = await walkFolder(launch.disk, paths.parent(skill.path), {
    takesFile: (name) => isSkillsOwn(name) && name !== SKILL_FILE && !MEDIA_NAME.test(name),
    entersFolder: isSkillsOwn,
  });
  const about = { source: 'skill', seen: () => `when Claude opens it for ${skill.name}` };
  const plainFiles = files.filter((it) => !it.isLink);
  const { texts, problems = [] } = await readTexts(launch, { files: plainFiles, gaps }, about, names);
  // A link can lead to any file, such as a private key.
  const links = files.filter((it) => it.isLink).map(({ path }) => `${names.path(path)}: it is a symbolic link`);
  return { texts, problems: [...problems, ...links] };
}

const OWN_LAUNCH_ONLY = {
  commands: 'command',
  agents: 'agent',
  'output-styles': 'output-style',
  [AGENT_MEMORY_FOLDERS.project]: 'agent-memory',
  [AGENT_MEMORY_FOLDERS.local]: 'agent-memory',
} as const;

/** Unlike its skills, these count only when Claude Code starts in or below their package. */
async function packageTexts(launch: ClaudeLaunch, folder: string, names: PathNames): Promise<Gathered[]> {
  const { disk } = launch;
  const seen = (): string => `only in a launch from ${names.path(folder)}/`;
  const gathered: Gathered[] = [];
  for (const [name, source] of Object.entries(OWN_LAUNCH_ONLY)) {
    const walk = await walkMarkdownFiles(disk, disk.paths.resolve(folder, '.claude', name));
    gathered.push(await readTexts(launch, walk, { source, seen }, names));
  }
  return gathered;
}

/** A definition in a part of its folder that cannot be walked is in no list. */
async function folderProblems(launch: ClaudeLaunch, names: PathNames): Promise<string[]> {
  const kinds = ['commands', 'agents', 'output-styles'] as const;
  const folders = await flatMapAsync(kinds, (kind) => definitionFolders(launch, kind));
  return flatMapAsync(folders, async ({ path }) =>
    describeGaps(names, await walkMarkdownFiles(launch.disk, path, true)),
  );
}

/** Skills, commands, subagents and output styles, whether or not they are listed. */
export async function definitionTexts(launch: ClaudeLaunch, folders: readonly string[]): Promise<Gathered[]> {
  const names = new PathNames(launch);
  const gathered: Gathered[] = [];
  const problems = await folderProblems(launch, names);
  for (const definition of await allDefinitions(launch, folders)) {
    const { kind, path, document, cause } = definition;
    if (document && kind !== 'setting') {
      const source = kind === 'rule' ? 'instructions' : kind;
      const seen = seenByLine(definition, document, names);
      gathered.push({ texts: [{ source, path, name: names.path(path), text: document.source, seen }] });
      gathered.push(await companionTexts(launch, definition, names));
    } else if (cause && UNSEARCHED.includes(cause.kind)) {
      problems.push(`${names.path(path)}: ${explainCause(definition, names).sentence}`);
    }
  }
  for (const folder of folders.filter((it) => it !== launch.folder))
    gathered.push(...(await packageTexts(launch, folder, names)));
  return [...gathered, { texts: [], problems }];
}
