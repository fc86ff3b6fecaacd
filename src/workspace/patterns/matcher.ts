/** `undetermined` past one of our limits. */
export type Match = boolean | 'undetermined';

/** A list of patterns, in any syntax, ready to test relative paths with forward slashes. */
export interface Matcher {
  /** The absolute path of a match, with a slash after it, holds every text of one of these lists, in small letters. */
  readonly literals: readonly (readonly string[])[];
  /** The test for the files directly in `folder`, which is empty or ends in a slash. It takes their whole paths. */
  inFolder(folder: string): (file: string) => Match;
}

export const matchesFile = (matcher: Matcher, file: string): boolean =>
  matcher.inFolder(file.slice(0, file.lastIndexOf('/') + 1))(file) === true;
