import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { skillsOnRead } from '../../../assistants/claude-code/listings/skills-on-read';
import { resolveStack } from '../../../assistants/claude-code/stack';
import { lineAt } from '../../../assistants/claude-code/words/places';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { PatternMiss } from '../../../model/why';
import { underRealFolder } from '../../../workspace/site';
import { missSentence, nearestMiss } from './nearest-pattern';
import { wideningsOf } from './widen';

/** A rule or a skill whose `paths:` pass a file over. */
interface Scoped extends Pick<Source, 'path' | 'scope' | 'folder'> {
  readonly document?: MemoryDocument;
  readonly cause: { readonly kind: string };
}

async function passedOverBy(launch: ClaudeLaunch, file: string): Promise<Scoped[]> {
  const rules = (await resolveStack(launch, file, { kind: 'main' })).notLoaded;
  const skills = (await skillsOnRead(launch, file)).unlisted;
  return [
    ...rules.map((rule) => ({ ...rule, ...rule.source })),
    ...skills.map((skill) => ({ ...skill, folder: launch.folder })),
  ].filter(({ cause }) => cause.kind === 'no-match' || cause.kind === 'taken-back');
}

/** Where the patterns of the instruction at `path` miss `file`, and how to mend that. Empty if they are not what keeps it out. */
export async function explainMiss(launch: ClaudeLaunch, file: string, path: string): Promise<PatternMiss> {
  const { paths } = launch.disk;
  const scoped = (await passedOverBy(launch, file)).find((it) => paths.same(it.path, path));
  if (!scoped?.document) return { drafts: [] };
  const { scope, folder, document, cause } = scoped;
  const relative = paths.relative(folder, underRealFolder(launch, file));
  const miss = cause.kind === 'no-match' ? nearestMiss(document.patterns, relative) : undefined;
  const widenings = scope === 'managed' ? [] : await wideningsOf(document, relative, miss);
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
