import { groupBy } from '../base/collections';
import { count, figure } from '../base/display';
import type { HookProblem, Miss, SentListing } from './conversation';

/** Such as `14 skills`. */
export function listingName({ kind, names }: SentListing): string {
  if (kind === 'output-style') return `output style ${names.join()}`;
  const noun = kind === 'skills' ? 'skill' : 'subagent';
  return names.length ? count(names.length, noun) : kind;
}

interface Trouble<What = string> {
  readonly brief: string;
  readonly what: What;
  readonly remedy: string;
}

export const MISS_WORDS: Readonly<Record<Miss['cause'], Trouble<(worker: string) => string>>> = {
  shell: {
    brief: 'missed: shell',
    what: (worker) => `never loaded: ${worker} used a shell command, which did not bring it, for`,
    remedy:
      'Tell Claude in your instructions to open a file with its Read tool before it works on it, or let this load at launch.',
  },
  late: {
    brief: 'came late',
    what: (worker) => `arrived only after ${worker} had written`,
    remedy: 'Have Claude check the new file against it. Move what every new file needs to a file that loads at launch.',
  },
  'agents-md': {
    brief: 'missed: write',
    what: (worker) => `never loaded: only a read brings a nested AGENTS.md, and ${worker} wrote or edited`,
    remedy: 'Tell Claude in the instructions that load at launch to read this file before it works in its folder.',
  },
};

export const HOOK_WORDS: Readonly<Record<HookProblem['problem'], Trouble>> = {
  failed: {
    brief: 'hook failed',
    what: 'failed, so Claude got nothing from it.',
    remedy: 'Run its command by hand, or start claude with --debug, to see the error.',
  },
  dropped: {
    brief: 'output dropped',
    what: 'printed JSON that Claude Code dropped.',
    remedy: 'Put the text in hookSpecificOutput.additionalContext, with hookEventName beside it.',
  },
  cut: {
    brief: 'output cut',
    what: 'printed so much that Claude got only a preview of 2 KB.',
    remedy: 'Print less, with what matters most first.',
  },
};

const MOST_NAMED_FILES = 5;

export interface MissEntry extends Miss {
  readonly shownPath: string;
  readonly shownFile: string;
}

function missSentence({ cause, shownPath, subagent }: MissEntry, files: readonly string[]): string {
  const { what, remedy } = MISS_WORDS[cause];
  const worker = subagent ? `the ${subagent} subagent` : 'Claude';
  const others = files.length > MOST_NAMED_FILES ? ` and ${figure(files.length - MOST_NAMED_FILES)} more` : '';
  return `${shownPath} ${what(worker)} ${files.slice(0, MOST_NAMED_FILES).join(', ')}${others}. ${remedy}`;
}

/** One for each rule, cause and subagent. Its sentence names the files. */
export function missesByRule(misses: readonly MissEntry[]): (MissEntry & { key: string; sentence: string })[] {
  const groups = groupBy(misses, ({ cause, path, subagent = '' }) => `${cause} ${subagent} ${path}`);
  return [...groups].map(([key, group]) => {
    const files = group.map(({ shownFile }) => shownFile);
    return { ...group[0], key, sentence: missSentence(group[0], files) };
  });
}

export const hookSentence = ({ event, problem }: HookProblem): string =>
  `A ${event} hook ${HOOK_WORDS[problem].what} ${HOOK_WORDS[problem].remedy}`;
