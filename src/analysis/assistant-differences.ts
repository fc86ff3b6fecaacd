// What only one of two assistants gets.
import { findFrontMatter } from '../formats/front-matter';
import { type Entry, type Loaded, receivedIn, type Stack } from '../model/stack';

export interface OnlyHere {
  readonly entry: Loaded;
  /** `part`: the other gets this file too, without some of its text. */
  readonly extent: 'whole' | 'part';
  /** Why the other does not get it, if the other looked at it. */
  readonly otherCause?: string;
}

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

/** One assistant keeps the front matter of a rule, and another strips it. */
const withoutPatterns = ({ kind }: Entry, text: string): string =>
  kind === 'rule' ? text.slice(findFrontMatter(text)?.bodyStart ?? 0) : text;

/** One assistant names a skill after its folder, another after its front matter. */
function namesOf({ kind, name, path }: Entry): string[] {
  const folder = kind === 'skill' ? /([^\\/]+)[\\/]SKILL\.md$/.exec(path)?.[1] : undefined;
  const group = kind === 'command' ? 'skill' : kind;
  return [name, ...(folder ? [folder] : [])].map((it) => `${group} ${it}`);
}

/** Each assistant lists a skill or a subagent in words of its own, so these are compared by name. */
function listedOnlyIn(stack: Stack, other: Stack): OnlyHere[] {
  if (other.skillsAreUnknown) return [];
  const otherNames = new Set(other.listed.flatMap(namesOf));
  return stack.listed
    .filter(({ kind }) => kind !== 'instructions')
    .filter((entry) => !namesOf(entry).some((name) => otherNames.has(name)))
    .map((entry) => {
      const names = namesOf(entry);
      const skipped = other.notLoaded.find((it) => namesOf(it).some((name) => names.includes(name)));
      return { entry: { ...entry, text: '' }, extent: 'whole', otherCause: skipped?.why.sentence };
    });
}

/** Compares texts, not paths: a symbolic link or a copy gives both assistants the same text under two names. */
function loadedOnlyIn(stack: Stack, other: Stack): OnlyHere[] {
  const otherTexts = receivedIn(other).map(({ text }) => withoutSpace(text));
  const isShared = (text: string): boolean => !text || otherTexts.some((otherText) => otherText.includes(text));
  const importers = new Set(stack.loaded.map(({ importedBy }) => importedBy));
  // A line that only imports a file says nothing of its own.
  const ownText = ({ path, text }: Loaded): string => (importers.has(path) ? text.replace(/^@\S+[ \t]*$/gm, '') : text);
  return stack.loaded
    .filter((entry) => !isShared(withoutSpace(withoutPatterns(entry, ownText(entry)))))
    .map((entry) => {
      const loaded = other.loaded.find(({ path }) => path === entry.path);
      const why = (loaded?.cut ? loaded : other.notLoaded.find(({ path }) => path === entry.path))?.why;
      return { entry: { ...entry, text: '' }, extent: loaded ? 'part' : 'whole', otherCause: why?.sentence };
    });
}

export const onlyIn = (stack: Stack, other: Stack): OnlyHere[] => [
  ...loadedOnlyIn(stack, other),
  ...listedOnlyIn(stack, other),
];
