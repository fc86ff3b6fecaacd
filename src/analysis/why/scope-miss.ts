import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { resolveStack } from '../../assistants/claude-code/stack';
import { lineAt } from '../../assistants/claude-code/words/places';
import type { Draft } from '../../model/plan';
import type { Place } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import { missSentence, nearestMiss } from './nearest-pattern';
import { wideningsOf } from './widen';

export interface NearestPattern {
  readonly pattern: string;
  /** The start of the file's path that it matches, from the rule's base folder. */
  readonly matched: string;
  /** Its next name, and what the path has in that place. */
  readonly wanted: string;
  readonly found: string;
  /** Patterns in it stand in backticks. */
  readonly sentence: string;
  readonly place: Place;
}

export interface WideningDraft extends Draft {
  readonly pattern: string;
}

export interface ScopeMiss {
  readonly nearest?: NearestPattern;
  readonly drafts: readonly WideningDraft[];
}

/** Where the patterns of the rule at `path` miss `file`, and how to mend that. Empty if they are not what keeps it out. */
export async function scopeMissOf(launch: ClaudeLaunch, file: string, path: string): Promise<ScopeMiss> {
  const { paths } = launch.disk;
  const { notLoaded } = await resolveStack(launch, file, { kind: 'main' });
  const rule = notLoaded.find(({ source }) => paths.same(source.path, path));
  if (!rule?.document || (rule.cause.kind !== 'no-match' && rule.cause.kind !== 'taken-back')) return { drafts: [] };
  const { source, document, cause } = rule;
  const relative = paths.relative(source.folder, underRealFolder(launch, file));
  const miss = cause.kind === 'no-match' ? nearestMiss(document.patterns, relative) : undefined;
  const widenings = source.scope === 'managed' ? [] : await wideningsOf(document, relative, miss);
  const drafts = widenings.map(({ pattern, title, after }) => ({
    pattern,
    title,
    changes: [{ path, before: document.source, after }],
  }));
  if (!miss) return { drafts };
  const { pattern, matched, wanted, found } = miss;
  const place = { path, line: lineAt(document, pattern.span.start) };
  return { drafts, nearest: { pattern: pattern.text, matched, wanted, found, sentence: missSentence(miss), place } };
}
