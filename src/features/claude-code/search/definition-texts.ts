import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Examined } from '../../../assistants/claude-code/listings/definition';
import { allDefinitions } from '../../../assistants/claude-code/listings/inventory';
import { explainCause } from '../../../assistants/claude-code/listings/words';
import { AGENT_MEMORY_FOLDERS } from '../../../assistants/claude-code/names';
import { linesOf } from '../../../base/text';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import type { MemoryDocument } from '../../../formats/memory-document';
import { PathNames } from '../../../workspace/path-names';
import { TEXT } from '../../../workspace/text-reader';
import type { Gathered, Searchable } from '../../../analysis/search/searchable';
import { never } from '../../../analysis/search/seen';

const SKILL_FILE = 'SKILL.md';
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

/** The files beside a skill, which it can tell Claude to open. */
async function companionTexts({ disk }: ClaudeLaunch, skill: Examined, names: PathNames): Promise<Searchable[]> {
  const { paths } = disk;
  if (paths.name(skill.path) !== SKILL_FILE) return [];
  const seen = (): string => `when Claude opens it for ${skill.name}`;
  const texts: Searchable[] = [];
  for (const { path, isLink } of await findMarkdownFiles(disk, paths.parent(skill.path))) {
    const file = isLink || paths.name(path) === SKILL_FILE ? undefined : (await disk.read(path, TEXT)).value;
    if (file) texts.push({ source: 'skill', path, name: names.path(path), text: file.source, seen });
  }
  return texts;
}

const OWN_LAUNCH_ONLY = {
  commands: 'command',
  agents: 'agent',
  'output-styles': 'output-style',
  [AGENT_MEMORY_FOLDERS.project]: 'agent-memory',
  [AGENT_MEMORY_FOLDERS.local]: 'agent-memory',
} as const;

/** Unlike its skills, these count only when Claude Code starts in or below their package. */
async function packageTexts(launch: ClaudeLaunch, folder: string, names: PathNames): Promise<Searchable[]> {
  const { disk } = launch;
  const seen = (): string => `only in a launch from ${names.path(folder)}/`;
  const texts: Searchable[] = [];
  for (const [name, source] of Object.entries(OWN_LAUNCH_ONLY)) {
    for (const { path } of await findMarkdownFiles(disk, disk.paths.resolve(folder, '.claude', name))) {
      const file = (await disk.read(path, TEXT)).value;
      if (file) texts.push({ source, path, name: names.path(path), text: file.source, seen });
    }
  }
  return texts;
}

/** Skills, commands, subagents and output styles, whether or not they are listed. */
export async function definitionTexts(launch: ClaudeLaunch, folders: readonly string[]): Promise<Gathered> {
  const names = new PathNames(launch);
  const texts: Searchable[] = [];
  const problems: string[] = [];
  for (const definition of await allDefinitions(launch, folders)) {
    const { kind, path, document, cause } = definition;
    if (document && kind !== 'setting') {
      const source = kind === 'rule' ? 'instructions' : kind;
      texts.push({
        source,
        path,
        name: names.path(path),
        text: document.source,
        seen: seenByLine(definition, document, names),
      });
      texts.push(...(await companionTexts(launch, definition, names)));
    } else if (cause && UNSEARCHED.includes(cause.kind)) {
      problems.push(`${names.path(path)}: ${explainCause(definition, names).sentence}`);
    }
  }
  for (const folder of folders.filter((it) => it !== launch.folder))
    texts.push(...(await packageTexts(launch, folder, names)));
  return { texts, problems };
}
