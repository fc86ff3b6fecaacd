// What makes any dead reference a hint: words that we cannot read or that excuse it, and places that we cannot see.
import { valueAt } from '../../base/collections';
import { lineAround, type Span } from '../../base/text';
import { generatedIn } from '../../formats/generated';
import { parseJson } from '../../formats/json';
import { isOfAnotherRepository, isOnAnotherBranch, namesAnotherRepository } from '../../formats/other-repositories';
import { isDated, isExampleHeading, isHeadingOfLog, tellsToRead } from '../../formats/removal-words';
import { addedMentions, type Mention } from '../../workspace/git/history';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import { isForeign } from '../cost/evidence/language';
import { holds } from '../edits/spans';
import { isSideFolder } from '../findings/expected-places';
import { type DeadReference, isProjectName } from './dead-reference';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath } from './shortened-paths';

/** One line is often too short to tell its language. */
const LANGUAGE_REACH = 150;
const LONGEST_PROSE = 20_000;

/** `npx skills` copied it into the project. The next update undoes an edit, so its faults are for its makers. */
async function isOfInstalledSkill({ disk }: Site, { skillFolder, bases: [owner] }: ReferringFile): Promise<boolean> {
  if (!skillFolder || !owner) return false;
  const lock = (await disk.read(disk.paths.child(owner, 'skills-lock.json'), TEXT)).value;
  const entry = lock && valueAt(parseJson(lock.source), 'skills', disk.paths.name(skillFolder));
  return !!entry && valueAt(entry, 'sourceType') !== 'local';
}

/** A tool writes this block, and would undo an edit. A whole generated file has a source in the project to mend. */
const isGenerated = (text: ReferringFile['text'], span: Span): boolean =>
  generatedIn(text).some((it) => it.kind === 'block' && holds(it, span));

/** Such as the AGENTS.md that comes with a copied skill, or a GEMINI.md among test data. */
const isInSideFolder = async (site: Site, { bases: [owner] }: ReferringFile): Promise<boolean> =>
  !!owner && isSideFolder(site, owner);

export async function enablesPlugins({ disk }: Site, top: string): Promise<boolean> {
  for (const { file, key } of disk.assistantFiles.layouts.flatMap(({ pluginSetting }) => pluginSetting ?? [])) {
    if ((await disk.read(disk.paths.resolve(top, file), TEXT)).value?.source.includes(key)) return true;
  }
  return false;
}

/** A sentence in another language may say that the thing is gone. A link or a code block needs no words. */
function mayBeExplained({ text: { source }, references }: ReferringFile, span: Span): boolean {
  if (/\]\((mdc:)?$/.test(source.slice(Math.max(0, span.start - 6), span.start))) return false;
  if (references.snippetAround(span)?.language !== undefined || tellsToRead(source, span)) return false;
  const { start } = lineAround(source, Math.max(0, span.start - LANGUAGE_REACH));
  const { end } = lineAround(source, Math.min(source.length, span.end + LANGUAGE_REACH));
  return end - start > LONGEST_PROSE || isForeign(source.slice(start, end));
}

export function isPlacedElsewhere(
  site: Site,
  tracked: Tracked,
  { text, references }: ReferringFile,
  span: Span,
): boolean {
  const isOwn = (name: string): boolean => isProjectName(site, name) || endsTrackedPath(tracked, name);
  return isOfAnotherRepository(text, span, isOwn) || references.headingsAbove(span).some(namesAnotherRepository);
}

async function isInDoubt(site: Site, { file, spans, isDoubtful, lastCommit }: DeadReference): Promise<boolean> {
  const { source } = file.text;
  const tracked = await trackedFiles(site);
  const isWeak = (span: Span): boolean =>
    file.references.headingsAbove(span).some((it) => isExampleHeading(it) || isHeadingOfLog(it)) ||
    file.references.isInTemplate(span) ||
    isDated(source, span) ||
    isOnAnotherBranch(source, span) ||
    isPlacedElsewhere(site, tracked, file, span) ||
    isGenerated(file.text, span) ||
    // The order of the commits tells in any language whether the text fell behind.
    (!lastCommit && mayBeExplained(file, span));
  return !!isDoubtful || spans.every(isWeak) || (await isInSideFolder(site, file)) || isOfInstalledSkill(site, file);
}

/** None where the history has no part in the evidence. */
function mentionsOf({ file: { path, text }, spans, lastCommit: commit }: DeadReference): Mention[] {
  return commit ? spans.map(({ start, end }) => ({ commit, path, text: text.source.slice(start, end) })) : [];
}

/**
 * A text that names a thing only after it is gone did not fall behind. As often as not it tells of the past, gives an
 * example or was copied from elsewhere.
 */
async function findWrittenAfterwards(site: Site, all: readonly DeadReference[]): Promise<DeadReference[]> {
  const asked = all.map((dead) => ({ dead, mentions: mentionsOf(dead) }));
  const added = await addedMentions(
    site,
    asked.flatMap(({ mentions }) => mentions),
  );
  return asked
    .filter(({ mentions }) => mentions.length && mentions.every((it) => added.has(it)))
    .map(({ dead }) => dead);
}

export async function findDoubtful(site: Site, all: readonly DeadReference[]): Promise<Set<DeadReference>> {
  const doubtful = new Set<DeadReference>();
  for (const dead of all) if (await isInDoubt(site, dead)) doubtful.add(dead);
  const others = all.filter((dead) => !doubtful.has(dead));
  return new Set([...doubtful, ...(await findWrittenAfterwards(site, others))]);
}
