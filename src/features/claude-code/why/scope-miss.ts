import { flawOf } from '../../../analysis/findings/patterns/pattern-never-matches';
import type { Surroundings } from '../../../analysis/findings/patterns/scoped-files';
import type { ProjectSearch } from '../../../analysis/matching-files';
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { skillsOnRead } from '../../../assistants/claude-code/listings/skills-on-read';
import { resolveStack } from '../../../assistants/claude-code/stack';
import type { Parsed } from '../../../assistants/inventory';
import { asRefusal, Refusal } from '../../../base/refusal';
import { lineAt } from '../../../base/text';
import type { MemoryDocument, WrittenPattern } from '../../../formats/memory-document';
import { type Flaw, typedPatterns } from '../../../formats/pattern-flaws';
import { isNegative, listOf } from '../../../formats/scope';
import type { PatternMiss } from '../../../model/why';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import { underRealFolder } from '../../../workspace/site';
import { planInclude } from '../edits/settings';
import { missSentence, nearestMiss } from './nearest-pattern';
import { wideningsOf } from './widen';

/** A rule or a skill whose `paths:` pass a file over. */
interface Scoped extends Pick<Source, 'path' | 'scope' | 'folder'> {
  readonly document?: MemoryDocument;
  readonly cause: { readonly kind: string };
}

async function findFlaws(surroundings: Surroundings, file: Parsed): Promise<Map<WrittenPattern, Flaw>> {
  const flaws = new Map<WrittenPattern, Flaw>();
  for (const pattern of file.document.patterns.filter((it) => !isNegative(it))) {
    const flaw = await flawOf(surroundings, file, pattern);
    if (flaw) flaws.set(pattern, flaw);
  }
  return flaws;
}

async function explainPatterns(surroundings: Surroundings, file: string, scoped: Scoped): Promise<PatternMiss> {
  const { launch } = surroundings;
  const { document, cause, ...source } = scoped;
  if (!document || (cause.kind !== 'no-match' && cause.kind !== 'taken-back')) return { drafts: [] };
  const { path, scope, folder } = source;
  const relative = launch.disk.paths.relative(folder, underRealFolder(launch, file));
  const flaws = await findFlaws(surroundings, { source, document });
  const meantForFile = [...flaws]
    .filter(([, { better }]) => better && isMatch(listOf(typedPatterns(better)).decide(relative)))
    .map(([pattern]) => pattern);
  const suspects = meantForFile.length ? meantForFile : document.patterns;
  const miss = cause.kind === 'no-match' ? nearestMiss(suspects, relative) : undefined;
  const flaw = miss && flaws.get(miss.pattern);
  const widenings = scope === 'managed' ? [] : await wideningsOf(launch, document, relative, miss, flaw);
  const drafts = widenings.map(({ after, ...it }) => ({ ...it, changes: [{ path, before: document.source, after }] }));
  if (!miss) return { drafts };
  const { pattern, matched, wanted, found } = miss;
  const place = { path, line: lineAt(document, pattern.span.start) };
  const sentence = flaw ? `\`${pattern.text}\` does not match what it names: ${flaw.why}` : missSentence(miss);
  return { drafts, nearest: { pattern: pattern.text, matched, wanted, found, sentence, place, isFlawed: !!flaw } };
}

/** Where the patterns of the instruction at `path` miss `file`, and how to mend that, or an exclusion. */
export async function explainMiss(
  launch: ClaudeLaunch,
  file: string | undefined,
  path: string,
  search?: ProjectSearch,
): Promise<PatternMiss> {
  const { paths } = launch.disk;
  const { notLoaded } = await resolveStack(launch, file, { kind: 'main' });
  const rule = notLoaded.find(({ source }) => paths.same(source.path, path));
  if (rule?.cause.kind === 'excluded') {
    const draft = await planInclude(launch, rule.source).catch(asRefusal);
    return { drafts: draft instanceof Refusal ? [] : [{ ...draft, id: 'include' }] };
  }
  if (!file) return { drafts: [] };
  if (rule) return explainPatterns({ launch, search }, file, { ...rule, ...rule.source });
  const skill = (await skillsOnRead(launch, file)).unlisted.find((it) => paths.same(it.path, path));
  return skill ? explainPatterns({ launch, search }, file, { ...skill, folder: launch.folder }) : { drafts: [] };
}
