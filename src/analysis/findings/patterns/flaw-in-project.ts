// The flaws of a pattern, judged with the project's files at hand.
import { listOfOne } from '../../../formats/scope';
import { getOrMake } from '../../../base/collections';
import type { WrittenPattern, YamlString } from '../../../formats/memory-document';
import { anchored, type Flaw, NEVER_ABSOLUTE, writtenFlaw } from '../../../formats/pattern-flaws';
import type { Project } from '../../../workspace/scan';
import { matchingFiles } from '../../matching-files';
import type { Parsed, Subject } from '../finding';

/** Longer patterns are not tried for misspellings. */
const LONGEST_SUSPECT = 1000;

const BRACKETED_NAME = /(?<=^|\/)\[{1,2}(?:\.{3})?[A-Za-z_]\w+\]{1,2}(?=\/|$|\.\w+$)/g;

async function absoluteFlaw({ launch }: Subject, base: string, text: string): Promise<Flaw | undefined> {
  const { disk, home } = launch;
  const basePrefix = `${disk.paths.withSlashes(base)}/`;
  const path = text.replace(/^~(?=\/)/, () => home).replaceAll('\\', '/');
  const isAlsoRelative = async (): Promise<boolean> =>
    text.startsWith('/') && disk.exists(disk.paths.resolve(base, text.split('/')[1] ?? ''));
  const isInProject = path.toLowerCase().startsWith(basePrefix.toLowerCase());
  const looksAbsolute = isInProject || /^\/(home|Users)\//.test(text);
  if (!looksAbsolute || (await isAlsoRelative())) return undefined;
  return {
    why: NEVER_ABSOLUTE,
    better: isInProject ? anchored(path.slice(basePrefix.length)) : undefined,
  };
}

const bracketedNames = new WeakMap<Project, ReadonlySet<string>>();

/** Such as `[id]`, from the project's folders and the starts of its files' names. */
function bracketedNamesIn(project: Project): ReadonlySet<string> {
  return getOrMake(bracketedNames, project, () => {
    const names = project.folders.flatMap(({ relative, files }) => [relative, ...files]);
    return new Set(names.filter((name) => name.includes('[')).flatMap((name) => name.match(/\[+[^\]]*\]+/g) ?? []));
  });
}

function bracketFlaw({ search }: Subject, text: string, matchesSomething: boolean): Flaw | undefined {
  const name = text.match(BRACKETED_NAME)?.[0];
  if (!name || !search) return undefined;
  const isLikelyName = !matchesSomething && (text.includes(`${name}/`) || name.includes('...'));
  if (!isLikelyName && !bracketedNamesIn(search.project).has(name)) return undefined;
  const better = text.replace(BRACKETED_NAME, (found) => found.replace(/[[\]]/g, '\\$&'));
  return { why: `${name} is a set of single characters, not a name`, better };
}

/** `[*.ts, *.css]` is not valid YAML, and Claude Code's second try makes one string of it, brackets and all. */
export const isListReadAsText = ({ value }: YamlString): boolean => /^\[[^\]]*[*/,][^]*\]$/.test(value.trim());

/** Why a pattern cannot match what it was written for. A file that it does match clears it of a misspelling. */
export async function flawOf(subject: Subject, { source }: Parsed, pattern: WrittenPattern): Promise<Flaw | undefined> {
  if (isListReadAsText(pattern.yamlString))
    return { why: 'it reads this list as text, with the brackets as part of the first and the last pattern' };
  const written = writtenFlaw(pattern);
  if (written?.isCertain) return written;
  const negation = /^!(?!\()/.test(pattern.text) ? '!' : '';
  const text = pattern.text.slice(negation.length);
  if (text.length > LONGEST_SUSPECT) return undefined;
  const negated = (flaw?: Flaw): Flaw | undefined => flaw && { ...flaw, better: flaw.better && negation + flaw.better };
  const suspected = negated(await absoluteFlaw(subject, source.folder, text)) ?? written;
  if (!suspected && !text.includes('[')) return undefined;
  const { search } = subject;
  const matches = search && (await matchingFiles(search, source.folder, listOfOne(pattern), { most: 1 }));
  const matchesSomething = !!matches?.files.length;
  return suspected && !matchesSomething ? suspected : negated(bracketFlaw(subject, text, matchesSomething));
}
