// In how many conversations a file loaded, was used or was read.
import { count, figure } from '../base/display';

/** Below this many conversations, a share says nothing. */
export const ENOUGH_CONVERSATIONS = 10;

export type UseKind = 'instructions' | 'skill' | 'command' | 'subagent' | 'note';

export interface Use {
  readonly path: string;
  readonly kind: UseKind;
  /** A path as a person would write it, or the name by which Claude knows the skill or subagent. */
  readonly name: string;
  /** Those in which it loaded, was used or was read. */
  readonly conversations: number;
  /** Those in which it could have. They include `conversations`. */
  readonly possible: number;
  /** When a note was last read. */
  readonly lastRead?: number;
}

export interface Usage {
  /** All on disk, of the repository with its packages and worktrees. */
  readonly conversations: number;
  /** False if a transcript could not be read to its end, so that something may have been used after all. */
  readonly isComplete: boolean;
  readonly uses: readonly Use[];
}

const VERBS: Readonly<Record<UseKind, string>> = {
  instructions: 'loaded',
  skill: 'used',
  command: 'used',
  subagent: 'used',
  note: 'read',
};

export const isTelling = ({ possible }: Use): boolean => possible >= ENOUGH_CONVERSATIONS;

export const isNeverUsed = (use: Use): boolean => isTelling(use) && !use.conversations;

/** Such as `3 of 12`. */
export const useShare = (use: Use): string =>
  isTelling(use) ? `${figure(use.conversations)} of ${figure(use.possible)}` : 'too few to tell';

/** Such as `loaded in 3 of 12 conversations`. */
export function usePhrase(use: Use): string {
  const phrase = `${VERBS[use.kind]} in ${figure(use.conversations)} of ${count(use.possible, 'conversation')}`;
  return isTelling(use) ? phrase : `${phrase}: too few to tell`;
}

export function usageSummary({ uses }: Usage): string {
  if (!uses.some(isTelling)) return 'too few to tell';
  const unused = uses.filter(isNeverUsed).length;
  return unused ? `${figure(unused)} unused` : 'none unused';
}
