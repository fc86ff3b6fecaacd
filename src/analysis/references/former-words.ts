// A name that git once had counts wherever it stands: in a diagram, as an option's value, or between escaped backticks.
import { findFrontMatter } from '../../formats/front-matter';
import { findPlainPaths } from '../../formats/plain-paths';
import type { Reference } from '../../formats/references';
import { removedNamesOf } from '../../workspace/git/history';
import type { Site } from '../../workspace/site';
import { isBesideSkill, MAX_GUESSES, mayBeGeneric } from './dead-reference';
import type { ReferringFile } from './referring-files';
import { formerEndings } from './shortened-paths';

/** With less, such as `docs/` or `a.js`, it would be a word like any other. */
const TELLING_WORD = /^(\.\/)?(\w[\w.-]*\/[\w./-]+|\.?\w[\w-]{2,}\.[\w.]+|\.\w+-[\w-]+)$/;

/** Many projects have a file of this name, so a text for any project does not mean ours. */
const OF_A_TOOL = /^(\.|[^/]*\.config\.|[^/]*lock\.)/;

/** It is the end of a longer path or an address, the start of a pattern, or a link's text. */
function isPartOfMore(source: string, { span: { start, end } }: Reference): boolean {
  return (
    /[*:@~#<\\}>\])$]/.test(source[start - 1] ?? '') || /^([^/]\.?[*{]|.`?\]\()/.test(source.slice(end - 1, end + 3))
  );
}

/** The words beyond the `marked` references that end in the name of a removed file or folder. */
export async function findFormerWords(
  site: Site,
  file: ReferringFile,
  marked: readonly Reference[],
): Promise<Reference[]> {
  const removed = await removedNamesOf(site);
  if (!removed.length || isBesideSkill(file)) return [];
  const { source } = file.text;
  const former = formerEndings(removed);
  // The patterns of a rule that we load have a finding of their own.
  const bodyStart = file.place ? 0 : (findFrontMatter(source)?.bodyStart ?? 0);
  const taken = new Set(marked.flatMap(({ path, span }) => [path, span.start]));
  return findPlainPaths(source, (name) => former.hasName(name))
    .filter(({ span }) => span.start >= bodyStart)
    .filter(({ path }) => TELLING_WORD.test(path) && !(mayBeGeneric(file) && OF_A_TOOL.test(path)))
    .filter((word) => !isPartOfMore(source, word) && !taken.has(word.path) && !taken.has(word.span.start))
    .slice(0, MAX_GUESSES);
}
