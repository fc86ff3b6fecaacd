// Turns the resolver's entries into the plain ones of the model.
import { lineAt } from '../../base/text';
import { lineOrigins, tokensOf } from '../../formats/document';
import type { MemoryDocument } from '../../formats/memory-document';
import { splitSkipped } from '../../model/stack';
import type { StackQuestion } from '../assistant';
import type { Cause, LoadedFile, Skipped, Source, SourceFile } from './entries';
import type { ClaudeLaunch } from './launch';
import { describeListings } from './listings/describe';
import { contextHooks } from './listings/hooks';
import { resolveListings } from './listings/listings';
import { resolveStack } from './stack';
import { explainingPlace, Wording } from './wording';
import { isMistake, shortCause } from './words/causes';
import type * as model from '../../model/stack';

const NOT_A_FILE: readonly Cause['kind'][] = ['missing', 'folder', 'special', 'dangling-link', 'link-loop', 'network'];

function namesFile(cause: Cause): boolean {
  if (cause.kind === 'lost-notes') return cause.hasIndex;
  if (cause.kind === 'import-mistake') return !!cause.repair;
  return !NOT_A_FILE.includes(cause.kind);
}

const isMainFile = ({ kind }: Source): boolean => kind === 'claude-md' || kind === 'agents-md';

export const canExclude = ({ scope, kind }: Source): boolean =>
  (scope === 'user' || scope === 'project' || scope === 'local') && kind !== 'setting';

function actionsOf(source: Source, document: MemoryDocument | undefined, cause?: Cause): model.EntryAction[] {
  if (cause?.kind === 'excluded') return ['include'];
  if (cause?.kind === 'lost-notes') return ['recover'];
  const actions: model.EntryAction[] = [];
  if (document && canExclude(source)) actions.push('exclude');
  if (document && !document.isWithheld && source.scope !== 'managed' && isMainFile(source)) actions.push('extract');
  return actions;
}

export function describeSource(wording: Wording, entry: SourceFile & { cause?: Cause }): Omit<model.Entry, 'why'> {
  const { source, document, cause } = entry;
  return {
    path: source.path,
    name: wording.name(source),
    scope: source.scope,
    kind: source.kind === 'claude-md' || source.kind === 'agents-md' ? 'instructions' : source.kind,
    importedBy: source.import?.by.path,
    isFile: cause ? namesFile(cause) : !!document,
    unsaved: document?.unsaved,
    actions: actionsOf(source, document, cause),
  };
}

/** After compaction, an entry that loaded on a read comes back only if Claude Code reads that file again. */
function asReadAgain(entry: model.Loaded): model.Loaded {
  if (entry.when === 'launch') return entry;
  const sentence = `${entry.why.sentence}; comes back if it is among the last five read`;
  return { ...entry, why: { ...entry.why, short: 'if in last five', sentence } };
}

function describeLoaded(wording: Wording, entry: LoadedFile, withOrigins?: boolean): model.Loaded {
  const { reason, document, when, text, tokens, cut } = entry;
  const place = reason.kind === 'made-up-index' ? undefined : explainingPlace(entry);
  return Object.assign(describeSource(wording, entry), {
    why: { code: reason.kind, ...wording.reason(entry), place },
    when,
    text,
    tokens,
    cut,
    lineOrigins: withOrigins && document ? lineOrigins(document).map((offset) => lineAt(document, offset)) : undefined,
  });
}

export function describeSkipped(wording: Wording, entry: Skipped, withTokens = false): model.Skipped {
  const { cause, document } = entry;
  const described = describeSource(wording, entry);
  const explaining = explainingPlace(entry);
  const place = described.isFile || explaining.path !== described.path ? explaining : undefined;
  // Not a spread: that would take a fifth of the time of a switch to another file.
  return Object.assign(described, {
    why: { code: cause.kind, short: shortCause(cause), sentence: wording.cause(entry), place },
    tokens: withTokens && document ? tokensOf(document) : undefined,
    isMistake: isMistake(cause),
    isUndetermined: cause.kind === 'undetermined',
  });
}

export async function describeStack(launch: ClaudeLaunch, question: StackQuestion): Promise<model.Stack> {
  const { file, viewpoint = { kind: 'main' }, withOrigins, withSkippedTokens } = question;
  const wording = new Wording(launch);
  const stack = await resolveStack(launch, file, viewpoint);
  const loaded = stack.loaded.map((entry) => describeLoaded(wording, entry, withOrigins));
  const skipped = [...stack.notLoaded, ...stack.undetermined];
  const listings = await resolveListings(launch, file, viewpoint);
  const { prompt, listed, unlisted } = describeListings(listings, wording, withOrigins);
  return {
    assistant: 'claude',
    ...stack,
    loaded: [...prompt, ...(viewpoint.kind === 'compacted' ? loaded.map(asReadAgain) : loaded)],
    listed,
    hooks: await contextHooks(launch),
    ...splitSkipped([...skipped.map((it) => describeSkipped(wording, it, withSkippedTokens)), ...unlisted]),
  };
}
