import type { Cause } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import { causeSentence } from '../../../../assistants/claude-code/words/causes';
import { uniqueBy } from '../../../../base/collections';
import { refusedIgnoreFiles } from '../../../../workspace/git/ignore';
import { PathNames } from '../../../../workspace/path-names';
import { type Check, firstLine, type Subject } from '../../../../analysis/findings/finding';
import { ownDefinitions } from '../skills/definitions';

interface Unchecked {
  readonly path: string;
  readonly what: string;
}

const UNREADABLE: Cause = { kind: 'unreadable' };

function causeOfDoubt({ cause, document, source }: ClaudeInstruction): Cause | undefined {
  if (cause?.kind === 'undetermined') return cause;
  // An import that cannot be read is reported where it is written.
  if (cause?.kind === 'unreadable' && !source.import) return cause;
  return document?.markdownUndetermined ? { kind: 'undetermined', limit: 'markdown' } : undefined;
}

function uncheckedFiles({ launch, instructions }: Subject, names: PathNames): Unchecked[] {
  const ofInstructions = instructions.map((it) => ({ path: it.source.path, cause: causeOfDoubt(it) }));
  // A file that loads, or that has another cause too, can still be past a limit.
  const ofLaunch = launch.skipped.filter(({ cause }) => cause.kind === 'undetermined');
  return [...ofInstructions, ...ofLaunch.map(({ source, cause }) => ({ path: source.path, cause }))].flatMap(
    ({ path, cause }) => (cause ? [{ path, what: causeSentence(cause, names) }] : []),
  );
}

async function uncheckedDefinitions(subject: Subject, names: PathNames): Promise<Unchecked[]> {
  return (await ownDefinitions(subject)).flatMap(({ path, cause }) => {
    if (cause?.kind === 'unreadable') return [{ path, what: causeSentence(UNREADABLE, names) }];
    return cause?.kind === 'undetermined' ? [{ path, what: causeSentence(cause, names) }] : [];
  });
}

async function uncheckedInScan({ launch, search }: Subject, names: PathNames): Promise<Unchecked[]> {
  if (!search) return [];
  const { root, complete, folders, unreadableFolders } = search.project;
  const ignoreFiles = await refusedIgnoreFiles(launch, folders);
  return [
    ...(complete ? [] : [{ path: root, what: 'has too many files to look at them all' }]),
    ...unreadableFolders.map((path) => ({ path, what: causeSentence(UNREADABLE, names) })),
    ...ignoreFiles.map((path) => ({ path, what: 'is too large to follow' })),
  ];
}

/** What was not checked must not pass for clean. */
export const undetermined: Check = {
  code: 'undetermined',
  grade: 'warning',
  summary: 'A file or folder could not be checked.',
  help: 'It cannot be read, or it is past one of [our limits](limits.md). It is a warning, so that `check` never passes what it did not check.',
  fixes: [],
  async find(subject) {
    const names = new PathNames(subject.launch);
    const unchecked = [
      ...uncheckedFiles(subject, names),
      ...(await uncheckedInScan(subject, names)),
      ...(await uncheckedDefinitions(subject, names)),
    ];
    return uniqueBy(unchecked, ({ path }) => path).map(({ path, what }) => ({
      ...firstLine(path),
      message: `${names.path(path)} ${what}. It was not fully checked.`,
    }));
  },
};
