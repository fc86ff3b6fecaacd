// Finds patterns for a rule that cover the same files in Claude Code and in Copilot.
import { replacePatterns } from '../../analysis/edits/replace-patterns';
import { READERS } from '../../assistants/copilot/document';
import type { ScopeMistake } from '../../assistants/copilot/scope-mistakes';
import { SHARED_SPELLING } from '../../assistants/copilot/spelling';
import { shortened } from '../../base/display';
import { applyEdits, type TextEdit } from '../../base/text';
import { parseDocument } from '../../formats/document';
import type { MemoryDocument, WrittenPattern } from '../../formats/memory-document';
import { typedPatterns } from '../../formats/pattern-flaws';
import { isNegative } from '../../formats/scope';
import { type Covered, type RuleReach, without } from './rule-reach';

export interface CommonPatterns {
  readonly edits: readonly TextEdit[];
  /** For a title. */
  readonly patterns: string;
  /** Whether Claude Code gets the rule for more files with them. */
  readonly widens: boolean;
}

const LONGEST_TITLE = 80;
/** Each pattern costs several searches of the project. */
const MOST_PATTERNS = 50;

const areSame = (a: Covered, b: Covered): boolean => !!a && a.join('\0') === b?.join('\0');

/** Claude Code takes a name for a folder too, and expands braces in braces. */
function spellingsOf({ text, lines }: WrittenPattern): string[][] {
  const expanded = text.includes('{') ? [lines.map((line) => (text.endsWith('/**') ? `${line}/**` : line))] : [];
  const forms = [[text], [text.replace(/ *, */g, ',')], ...expanded];
  const asFolder = (form: string): string => `${form.replace(/\/\*?$/, '')}/**`;
  return forms
    .flatMap((form) => [form, form.map(asFolder), [...form, ...form.map(asFolder)]])
    .map((form) => form.map((it) => SHARED_SPELLING.respell(it)));
}

const atAnyDepth = (pattern: string): string =>
  pattern.startsWith('**/') ? pattern : `**/${pattern.replace(/\/\*\*\/\*$/, '/**')}`;

async function chooseSpelling(reach: RuleReach, pattern: WrittenPattern, mayWiden: boolean): Promise<string[]> {
  const wanted = await reach.inClaude({ patterns: [pattern] });
  if (!wanted || isNegative(pattern)) return [pattern.text];
  const exact = spellingsOf(pattern);
  for (const spelling of mayWiden ? [...exact, ...exact.map((it) => it.map(atAnyDepth))] : exact) {
    const files = await reach.inClaude({ patterns: spelling.flatMap(typedPatterns) });
    const suitsClaude = mayWiden ? files && !without(wanted, files).length : areSame(files, wanted);
    if (suitsClaude && areSame(files, await reach.byCopilot(spelling))) return spelling;
  }
  return [pattern.text];
}

async function respell(reach: RuleReach, document: MemoryDocument, mayWiden: boolean): Promise<TextEdit[]> {
  const replacements = new Map<WrittenPattern, string[]>();
  for (const pattern of document.patterns) {
    const spelling = await chooseSpelling(reach, pattern, mayWiden);
    if (spelling.join() !== pattern.text) replacements.set(pattern, spelling);
  }
  return replacePatterns(document, replacements);
}

/** The result is read again by both, so only edits that really make them agree are given. */
export async function findCommonPatterns(
  reach: RuleReach,
  document: MemoryDocument,
  mistake: ScopeMistake | undefined,
): Promise<CommonPatterns | undefined> {
  const before = await reach.inClaude(document);
  if (!before || document.patterns.length > MOST_PATTERNS) return undefined;
  const repairs = mistake?.repair ? [mistake.repair] : [];
  const canJoin = repairs.every(({ end }) => document.patterns.every(({ yamlString }) => end <= yamlString.span.start));
  for (const mayWiden of [false, true]) {
    const edits = [...repairs, ...(canJoin ? await respell(reach, document, mayWiden) : [])];
    const file = { source: applyEdits(document.source, edits) };
    const edited = await parseDocument(file);
    const after = await reach.inClaude(edited);
    if (!after || without(before, after).length) continue;
    if (!areSame(after, await reach.inCopilot(await READERS.paths.parse(file)))) continue;
    const patterns = shortened(edited.patterns.map(({ text }) => text).join(', '), LONGEST_TITLE);
    return { edits, patterns, widens: !areSame(before, after) };
  }
  return undefined;
}
