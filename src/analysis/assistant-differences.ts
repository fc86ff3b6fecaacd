// What only one of two assistants gets.
import { contextOf, type Loaded, type Stack } from '../model/stack';

export interface OnlyHere {
  readonly entry: Loaded;
  /** `part`: the other gets this file too, without some of its text. */
  readonly extent: 'whole' | 'part';
  /** Why the other does not get it, if the other looked at it. */
  readonly otherCause?: string;
}

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

/** Compares texts, not paths: a symbolic link or a copy gives both assistants the same text under two names. */
export function onlyIn(stack: Stack, other: Stack): OnlyHere[] {
  const otherTexts = contextOf(other).map(({ text }) => withoutSpace(text));
  const isShared = (text: string): boolean => !text || otherTexts.some((otherText) => otherText.includes(text));
  const importers = new Set(stack.loaded.map(({ importedBy }) => importedBy));
  // A line that only imports a file says nothing of its own.
  const ownText = ({ path, text }: Loaded): string => (importers.has(path) ? text.replace(/^@\S+[ \t]*$/gm, '') : text);
  return contextOf(stack)
    .filter((entry) => !isShared(withoutSpace(ownText(entry))))
    .map((entry) => {
      const loaded = other.loaded.find(({ path }) => path === entry.path);
      const why = (loaded?.cut ? loaded : other.notLoaded.find(({ path }) => path === entry.path))?.why;
      return { entry: { ...entry, text: '' }, extent: loaded ? 'part' : 'whole', otherCause: why?.sentence };
    });
}
