// Chooses how to write a pattern that other assistants read too.
import type { Launch } from '../../assistants/assistant';
import { sharesRules } from '../../assistants/shared-rules';
import { matchingPattern, type ProjectSearch } from '../matching-files';

/** The files that a pattern has to go on matching. */
interface Scope {
  readonly search: ProjectSearch;
  readonly base: string;
}

async function matchSameFiles({ search, base }: Scope, a: string, b: string): Promise<boolean> {
  const first = await matchingPattern(search, base, a);
  const second = await matchingPattern(search, base, b);
  return first.certain && second.certain && first.files.join('\0') === second.files.join('\0');
}

/**
 * `pattern`, in a spelling that every assistant in use understands. With `scope` it stays as it is unless that spelling
 * matches the same files. Without, as for a proposal that a person picks, `/a.ts` may become the wider `a.ts`.
 */
export async function spellForAll(launch: Launch, pattern: string, scope?: Scope): Promise<string> {
  let spelt = pattern;
  for (const layout of launch.disk.assistantFiles.layouts.filter(sharesRules)) {
    const spelling = await layout.sharedSpelling(launch);
    if (spelling && spelling.dialect === launch.patterns?.name) spelt = spelling.respell(spelt);
  }
  return spelt === pattern || !scope || (await matchSameFiles(scope, pattern, spelt)) ? spelt : pattern;
}

export async function spellEachForAll(launch: Launch, patterns: readonly string[], scope?: Scope): Promise<string[]> {
  return [...new Set(await Promise.all(patterns.map((pattern) => spellForAll(launch, pattern, scope))))];
}
