import { getOrMake } from '../../base/collections';
import type { Paths } from '../../base/paths';
import { cutAtLineBreak } from '../../base/text';
import type { WrittenPattern } from '../../formats/memory-document';
import { estimateTokens } from '../../formats/tokens';
import { isMatch, type Verdict } from '../../workspace/patterns/gitignore-list';
import { type Cause, type Loaded, type Reason, rootOf, type Skipped } from './entries';
import { cutOf } from './memory/index-text';
import { NESTED_AGENTS_MD, ON_READ_CHARACTERS } from './names';
import type { ReadCandidates } from './read-candidates';
import { type Found, isScoped } from './walk';

export interface Reading {
  /** The file that Claude reads. */
  readonly file: string;
  /** The path keys of what the conversation already holds. */
  readonly alreadyLoaded: ReadonlySet<string>;
  /** What the deny rules say about the file. A read that is refused loads nothing. */
  readonly denial: Cause | undefined;
  verdictOf(rule: Found): Verdict<WrittenPattern>;
}

export interface Selection {
  readonly loaded: readonly Loaded[];
  readonly skipped: readonly Skipped[];
}

const deliveries = new WeakMap<Found, Pick<Loaded, 'text' | 'tokens' | 'cut'>>();

function keptText({ source, document: { text } }: Found): string {
  if (rootOf(source).kind !== 'agents-md') return cutAtLineBreak(text, ON_READ_CHARACTERS);
  const heading = `Contents of ${source.path}:\n\n`.length;
  return heading + text.length > NESTED_AGENTS_MD.characters
    ? cutAtLineBreak(text, NESTED_AGENTS_MD.preview - heading)
    : text;
}

/** The text that a file gives on read, where Claude Code cuts long ones. */
export function deliveryOf(found: Found): Pick<Loaded, 'text' | 'tokens' | 'cut'> {
  return getOrMake(deliveries, found, () => {
    const { document } = found;
    const text = keptText(found);
    const cut = cutOf(document, document.text, text);
    return { text, cut, tokens: cut ? estimateTokens(text) : document.tokens };
  });
}

function missCause({ document }: Found, verdict: Verdict<WrittenPattern>): Cause {
  if (verdict === 'undetermined') return { kind: 'undetermined', limit: 'patterns' };
  return verdict ? { kind: 'taken-back', pattern: verdict.owner } : { kind: 'no-match', patterns: document.patterns };
}

/** Picks from a folder's plan what reading one file adds. */
export function selectOnRead(paths: Paths, plan: ReadCandidates, reading: Reading): Selection {
  const { denial } = reading;
  const loaded: Loaded[] = [];
  const skipped: Skipped[] = [];
  for (const visit of plan.files.concat(plan.agents)) {
    if (visit.cause) {
      skipped.push(visit);
      continue;
    }
    const { source, document } = visit;
    if (reading.alreadyLoaded.has(paths.key(source.path))) continue;
    let reason: Reason = { kind: source.import ? 'imported' : 'nested' };
    if (isScoped(visit)) {
      const verdict = reading.verdictOf(visit);
      if (!isMatch(verdict)) {
        skipped.push({ source, document, cause: missCause(visit, verdict) });
        continue;
      }
      reason = { kind: 'matches', pattern: verdict.owner };
    }
    if (denial)
      skipped.push({ source, document, cause: denial.kind === 'denied' ? { ...denial, kind: 'read-denied' } : denial });
    else if (paths.same(source.path, reading.file)) skipped.push({ source, document, cause: { kind: 'being-read' } });
    else loaded.push({ source, document, when: 'read', reason, ...deliveryOf(visit) });
  }
  return { loaded, skipped };
}
