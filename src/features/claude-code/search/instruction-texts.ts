import { type Gathered, never, type Searchable, seenInDocument } from '../../../analysis/search/searchable';
import { describeSkipped } from '../../../assistants/claude-code/describe';
import type { ClaudeInstruction, ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { Wording } from '../../../assistants/claude-code/wording';
import { patternList } from '../../../formats/scope';
import { TEXT } from '../../../workspace/text-reader';
import { definitionTexts } from './definition-texts';

const isMarkdownName = (path: string): boolean => /\.(md|mdc|mdx|markdown)$/i.test(path);

function whenLoaded(wording: Wording, { source, when, document }: ClaudeInstruction): string {
  if (when === 'launch') return 'at launch';
  if (when === 'folder') return `when Claude reads a file under ${wording.path(source.folder)}/`;
  return `when Claude reads ${patternList(document?.patterns ?? []).replaceAll('`', '')}`;
}

async function textOf(launch: ClaudeLaunch, wording: Wording, instruction: ClaudeInstruction): Promise<Gathered> {
  const { source, document, cause, cut } = instruction;
  const about = { source: 'instructions', path: source.path, name: wording.path(source.path) };
  if (!cause) {
    if (!document) return { texts: [] };
    const seen = seenInDocument(document, cut, whenLoaded(wording, instruction));
    const problems = document.markdownUndetermined ? [`${about.name}: its imports are past a limit`] : [];
    return { texts: [{ ...about, text: document.source, seen }], problems };
  }
  const { sentence } = describeSkipped(wording, { source, document, cause }).why;
  const problems = [`${about.name}: ${sentence}`];
  const isUndetermined = cause.kind === 'undetermined';
  // An import or a link that Claude Code refuses can lead to any file, such as a private key.
  if (!document && !isMarkdownName((await launch.disk.locate(source.path)).realPath)) {
    return isUndetermined || cause.kind === 'unreadable' ? { texts: [], problems } : { texts: [] };
  }
  const { value, fault } = document ? { value: document } : await launch.disk.read(source.path, TEXT);
  if (fault === 'too-large' || fault === 'unreadable') return { texts: [], problems };
  const seen = isUndetermined ? `could not be determined: ${sentence}` : never(sentence);
  const texts = value ? [{ ...about, text: value.source, seen: () => seen }] : [];
  // Past a limit, what it imports is not known.
  return isUndetermined ? { texts, problems } : { texts };
}

/** The organisation's instructions can stand in a setting. */
function settingTexts({ loaded }: ClaudeLaunch, wording: Wording): Searchable[] {
  return loaded.flatMap(({ reason, text }) => {
    if (reason.kind !== 'setting') return [];
    const { path, line } = reason.place;
    const name = wording.path(path);
    return [{ source: 'instructions', path, name, text, seen: () => 'at launch', placeOf: () => ({ path, line }) }];
  });
}

/** Every instruction file, skill, command and subagent, whether or not it loads. The notes' index is searched with the notes. */
export async function instructionTexts(
  { launch, instructions }: ClaudeInventory,
  folders: readonly string[],
): Promise<Gathered[]> {
  const wording = new Wording(launch);
  const gathered: Gathered[] = [{ texts: settingTexts(launch, wording) }];
  for (const instruction of instructions) {
    const { kind } = instruction.source;
    if (kind !== 'index' && kind !== 'setting') gathered.push(await textOf(launch, wording, instruction));
  }
  return [...gathered, ...(await definitionTexts(launch, folders))];
}
