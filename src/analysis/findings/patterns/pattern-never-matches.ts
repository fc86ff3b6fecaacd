// The flaws of a pattern, judged with the project's files at hand.
import type { Parsed } from '../../../assistants/inventory';
import { memoize } from '../../../base/cache';
import type { WrittenPattern, YamlString } from '../../../formats/memory-document';
import { type Flaw, NEVER_ABSOLUTE } from '../../../formats/pattern-flaws';
import type { Project } from '../../../workspace/scan';
import { linesOfOne } from '../../matching-files';
import { type Check, type Fix, fix, inEach, type Occurrence, perDocument, where } from '../finding';
import { firstMatch, rewritePattern, scopedFiles, type Surroundings } from './scoped-files';

/** Longer patterns are not tried for misspellings. */
const LONGEST_SUSPECT = 1000;

const BRACKETED_NAME = /(?<=^|\/)\[{1,2}(?:\.{3})?[A-Za-z_]\w+\]{1,2}(?=\/|$|\.\w+$)/g;

async function absoluteFlaw({ launch }: Surroundings, base: string, text: string): Promise<Flaw | undefined> {
  const { disk, home } = launch;
  const basePrefix = `${disk.paths.withSlashes(base)}/`;
  const path = text.replace(/^~(?=\/)/, () => home).replaceAll('\\', '/');
  const isAlsoRelative = async (): Promise<boolean> =>
    text.startsWith('/') && disk.exists(disk.paths.resolve(base, text.split('/')[1] ?? ''));
  const isInProject = path.toLowerCase().startsWith(basePrefix.toLowerCase());
  const looksAbsolute = isInProject || /^\/(home|Users)\//.test(text);
  if (!looksAbsolute || (await isAlsoRelative())) return undefined;
  const better = isInProject ? launch.patterns?.anchored(path.slice(basePrefix.length)) : undefined;
  return { why: NEVER_ABSOLUTE, better };
}

/** Such as `[id]`, from the project's folders and the starts of its files' names. */
const bracketedNamesIn = memoize((project: Project): ReadonlySet<string> => {
  const names = project.folders.flatMap(({ relative, files }) => [relative, ...files]);
  return new Set(names.filter((name) => name.includes('[')).flatMap((name) => name.match(/\[+[^\]]*\]+/g) ?? []));
});

function bracketFlaw({ search }: Surroundings, text: string, matchesSomething: boolean): Flaw | undefined {
  const name = text.match(BRACKETED_NAME)?.[0];
  if (!name || !search) return undefined;
  const isLikelyName = !matchesSomething && (text.includes(`${name}/`) || name.includes('...'));
  if (!isLikelyName && !bracketedNamesIn(search.project).has(name)) return undefined;
  const better = text.replace(BRACKETED_NAME, (found) => search.dialect.literal(found));
  return { why: `${name} is a set of single characters, not a name`, better };
}

/** `[*.ts, *.css]` is not valid YAML, and a forgiving parser makes one string of it, brackets and all. */
const isListReadAsText = ({ value }: YamlString): boolean => /^\[[^\]]*[*/,][^]*\]$/.test(value.trim());

/** Why a pattern cannot match what it was written for. A file that it does match clears it of a misspelling. */
export async function flawOf(
  input: Surroundings,
  { source }: Parsed,
  pattern: WrittenPattern,
): Promise<Flaw | undefined> {
  if (isListReadAsText(pattern.yamlString))
    return { why: 'it reads this list as text, with the brackets as part of the first and the last pattern' };
  const written = input.launch.patterns?.flawOf(pattern);
  if (written?.isCertain) return written;
  const negation = /^!(?!\()/.test(pattern.text) ? '!' : '';
  const text = pattern.text.slice(negation.length);
  if (text.length > LONGEST_SUSPECT) return undefined;
  const negated = (flaw?: Flaw): Flaw | undefined => flaw && { ...flaw, better: flaw.better && negation + flaw.better };
  const suspected = negated(await absoluteFlaw(input, source.folder, text)) ?? written;
  if (!suspected && !text.includes('[')) return undefined;
  const { search } = input;
  const matchesSomething = !!search && !!(await firstMatch(search, source.folder, linesOfOne(pattern)));
  return suspected && !matchesSomething ? suspected : negated(bracketFlaw(input, text, matchesSomething));
}

function listFix({ source, document }: Parsed, { yamlString }: WrittenPattern): Fix[] {
  const items = document.patterns
    .filter((pattern) => pattern.yamlString === yamlString)
    .map(({ text }, index, all) => text.slice(index === 0 ? 1 : 0, index === all.length - 1 ? -1 : undefined))
    .map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2'))
    .filter(Boolean);
  const text = `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;
  return fix('quote-list', 'Quote each pattern', source.path, document.source, [{ ...yamlString.span, text }]);
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Occurrence[]> => {
  const { source, document } = file;
  const findings: Occurrence[] = [];
  for (const pattern of document.patterns) {
    const isList = isListReadAsText(pattern.yamlString);
    if (isList && pattern.offsetInString > 0) continue;
    const flaw = await flawOf(input, file, pattern);
    if (!flaw) continue;
    findings.push({
      ...where(source.path, document, isList ? pattern.yamlString.span : pattern.span),
      message: `${input.assistant.name} does not match the files that this names: ${flaw.why}.`,
      fixes: () =>
        isList
          ? listFix(file, pattern)
          : rewritePattern(input, file, pattern, { id: 'rewrite-pattern', better: flaw.better }),
    });
  }
  return findings;
});

export const patternNeverMatches: Check = {
  code: 'pattern-never-matches',
  grade: 'warning',
  needsOnlyItsFile: true,
  summary: 'A pattern is written in a way that the assistant never matches.',
  help: "Claude Code never matches a pattern that starts with `./` or `../`, is absolute, has backslashes or extglobs, or is a list separated by spaces. `[id]` is a character class, not a folder's name. Without quotes, `paths: [**/*.ts, **/*.css]` keeps its brackets as part of the patterns.",
  fixes: [
    { id: 'rewrite-pattern', safe: true, summary: 'Rewrites the pattern, where its meaning is clear.' },
    { id: 'quote-list', safe: true, summary: 'Quotes each pattern of a list in brackets.' },
  ],
  find: async (input) => inEach(await scopedFiles(input), input, checkFile),
};
