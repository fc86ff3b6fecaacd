// Ways to make a rule match one more file. Each only adds to what the rule matches.
import { replacePattern, replacePatterns } from '../../../analysis/edits/replace-patterns';
import { spellEachForAll, spellForAll } from '../../../analysis/edits/spelling';
import type { Launch } from '../../../assistants/assistant';
import { uniqueBy } from '../../../base/collections';
import { applyEdits, type TextEdit } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import type { MemoryDocument } from '../../../formats/memory-document';
import { anchored, type Flaw } from '../../../formats/pattern-flaws';
import { listOf, literalPattern } from '../../../formats/scope';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import type { Miss } from './nearest-pattern';

interface Widening {
  /** The pattern that is new, or that the nearest one becomes. */
  readonly pattern: string;
  readonly id: string;
  readonly title: string;
  /** The rule's whole new text. */
  readonly after: string;
}

interface Attempt extends Omit<Widening, 'after'> {
  readonly edits: readonly TextEdit[];
}

const EXTENSION = /(?<=.)\.(\w+)$/;

const withChoice = (choices: string, choice: string): string =>
  /^\{[^{}]*\}$/.test(choices) ? `${choices.slice(0, -1)},${choice}}` : `{${choices},${choice}}`;

/** `api` to `{api,web}`, and `*.ts` to `*.{ts,tsx}`. */
function nameThatAlsoTakes(name: string, found: string): string | undefined {
  const [, stem, extensions] = /^(.*\*.*\.)(\w+|\{[\w,]+\})$/.exec(name) ?? [];
  if (found.endsWith('/')) return stem ? undefined : withChoice(name, literalPattern(found.slice(0, -1)));
  const extension = EXTENSION.exec(found)?.[1];
  return stem && extensions && extension ? stem + withChoice(extensions, extension) : undefined;
}

/** The nearest pattern, changed at the name where it stops. */
function widerPatterns({ pattern: { text }, namesMatched, found }: Miss): string[] {
  // A slash inside braces makes the names of the pattern other than those of its lines.
  if (/\{[^}]*\//.test(text)) return [];
  const lead = text.startsWith('/') ? '/' : '';
  const names = text.slice(lead.length).split('/');
  const before = names.slice(0, namesMatched);
  const [name = '', ...rest] = names.slice(namesMatched);
  const deeper = (before.length ? lead : '') + [...before, '**', name, ...rest].join('/');
  const wider = nameThatAlsoTakes(name, found);
  return wider ? [deeper, lead + [...before, wider, ...rest].join('/')] : [deeper];
}

/** The file's kind in its folder, then the file alone. */
function newPatterns(file: string): string[] {
  const folder = literalPattern(file.slice(0, file.lastIndexOf('/') + 1));
  const extension = EXTENSION.exec(file.slice(file.lastIndexOf('/') + 1))?.[0];
  const ofItsKind = extension ? [folder ? `${folder}**/*${extension}` : `/*${extension}`] : [];
  return [...ofItsKind, anchored(literalPattern(file))];
}

/** After the last pattern, so that it also wins over a `!`. */
function addPattern(document: MemoryDocument, text: string): TextEdit[] {
  const last = document.patterns.at(-1);
  return last ? replacePatterns(document, new Map([[last, [last.text, text]]])) : [];
}

/** A flawed pattern is mended, never widened. */
async function changesOfNearest(launch: Launch, document: MemoryDocument, miss: Miss, flaw?: Flaw): Promise<Attempt[]> {
  const attempt = (verb: string, pattern: string): Attempt => ({
    pattern,
    id: `replace ${pattern}`,
    title: `${verb} to ${pattern}`,
    edits: replacePattern(document, miss.pattern, pattern),
  });
  if (flaw) return flaw.better ? [attempt('Change', await spellForAll(launch, flaw.better))] : [];
  return (await spellEachForAll(launch, widerPatterns(miss))).map((pattern) => attempt('Widen', pattern));
}

/** `file` is relative to the rule's base folder. Only ways that the real parser and matcher accept are given. */
export async function wideningsOf(
  launch: Launch,
  document: MemoryDocument,
  file: string,
  miss?: Miss,
  flaw?: Flaw,
): Promise<Widening[]> {
  const changes = miss ? await changesOfNearest(launch, document, miss, flaw) : [];
  const additions = (await spellEachForAll(launch, newPatterns(file))).map((pattern) => ({
    pattern,
    id: `add ${pattern}`,
    title: `Add ${pattern}`,
    edits: addPattern(document, pattern),
  }));
  const attempts: Attempt[] = [...changes, ...additions];
  const widenings: Widening[] = [];
  for (const { edits, ...attempt } of uniqueBy(attempts, ({ pattern }) => pattern)) {
    const after = applyEdits(document.source, edits);
    const { patterns } = await parseDocument({ source: after });
    if (isMatch(listOf(patterns).decide(file))) widenings.push({ ...attempt, after });
  }
  return widenings;
}
