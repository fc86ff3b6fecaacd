import { memoize } from '../../base/cache';
import type { Paths } from '../../base/paths';
import { cutAtLineBreak } from '../../base/text';
import { tokensOf } from '../../formats/document';
import type { MemoryDocument, WrittenPattern } from '../../formats/memory-document';
import { estimateTokens } from '../../formats/tokens';
import { isMatch, type Verdict } from '../../workspace/patterns/gitignore-list';
import { type Cause, isOfAgentsMd, type LoadedFile, type Reason, type Skipped } from './entries';
import { cutOf } from './memory/index-text';
import { NESTED_AGENTS_MD } from './names';
import { type Selection, selectionOf } from './selection';
import { type Found, isScoped, type Visit } from './walk';

export interface ReadRequest {
  /** The file that Claude reads. */
  readonly file: string;
  /** The `readKey` of each file that the conversation already holds. */
  readonly alreadyLoaded: ReadonlySet<string>;
  /** What the deny rules say about the file. A read that is refused loads nothing. */
  readonly denial: Cause | undefined;
  verdictOf(rule: Found): Verdict<WrittenPattern>;
}

/** On read, Claude Code for Windows takes two spellings of one file for two files. */
export const readKey = (paths: Paths, path: string): string => (paths.platform === 'win32' ? path : paths.key(path));

function keptText({ source, document: { text }, onReadCharacters = Infinity }: Found): string {
  if (!isOfAgentsMd({ source })) return cutAtLineBreak(text, onReadCharacters);
  const heading = `Contents of ${source.path}:\n\n`.length;
  return heading + text.length > NESTED_AGENTS_MD.characters
    ? cutAtLineBreak(text, NESTED_AGENTS_MD.preview - heading)
    : text;
}

/** The text that a file gives on read, where Claude Code cuts long ones. */
export const deliveryOf = memoize((found: Found): Pick<LoadedFile, 'text' | 'tokens' | 'cut'> => {
  const { document } = found;
  const text = keptText(found);
  const cut = cutOf(document, document.text, text);
  return { text, cut, tokens: cut ? estimateTokens(text) : tokensOf(document) };
});

export function missCause(document: MemoryDocument, verdict: Verdict<WrittenPattern>): Cause {
  if (verdict === 'undetermined') return { kind: 'undetermined', limit: 'patterns' };
  return verdict ? { kind: 'taken-back', pattern: verdict.owner } : { kind: 'no-match', patterns: document.patterns };
}

/** What the deny rules say about the file that is read, as the cause for all that it would bring. */
export const asReadDenial = (denial: Cause): Cause =>
  denial.kind === 'denied' ? { ...denial, kind: 'read-denied' } : denial;

/** Why a file that the read would bring stays out all the same. */
function refusal(paths: Paths, { source }: Found, { denial, file }: ReadRequest): Cause | undefined {
  if (denial) return asReadDenial(denial);
  return readKey(paths, source.path) === readKey(paths, file) ? { kind: 'being-read' } : undefined;
}

function outcomeOf(paths: Paths, found: Found, reading: ReadRequest): LoadedFile | Skipped {
  const { source, document } = found;
  let reason: Reason = { kind: source.import ? 'imported' : 'nested' };
  if (isScoped(found)) {
    const verdict = reading.verdictOf(found);
    if (!isMatch(verdict)) return { source, document, cause: missCause(document, verdict) };
    reason = { kind: 'matches', pattern: verdict.owner };
  }
  const cause = refusal(paths, found, reading);
  if (cause) return { source, document, cause };
  const { text, tokens, cut } = deliveryOf(found);
  return { source, document, when: 'read', reason, text, tokens, cut };
}

/** Picks from a folder's candidates what reading one file adds. */
export function selectOnRead(paths: Paths, candidates: readonly Visit[], reading: ReadRequest): Selection {
  const unseen = candidates.filter(
    ({ source, cause }) => cause ?? !reading.alreadyLoaded.has(readKey(paths, source.path)),
  );
  return selectionOf(unseen.map((visit) => (visit.cause ? visit : outcomeOf(paths, visit, reading))));
}
