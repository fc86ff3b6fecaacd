import { notChecked, undetermined } from '../../../../analysis/findings/undetermined';
import type { Cause } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import { causeSentence } from '../../../../assistants/claude-code/words/causes';
import { uniqueBy } from '../../../../base/collections';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck, ClaudeInput } from '../check';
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

function uncheckedFiles({ launch, instructions }: ClaudeInput, names: PathNames): Unchecked[] {
  const ofInstructions = instructions.map((it) => ({ path: it.source.path, cause: causeOfDoubt(it) }));
  // A file that loads, or that has another cause too, can still be past a limit.
  const ofLaunch = launch.skipped.filter(({ cause }) => cause.kind === 'undetermined');
  return [...ofInstructions, ...ofLaunch.map(({ source, cause }) => ({ path: source.path, cause }))].flatMap(
    ({ path, cause }) => (cause ? [{ path, what: causeSentence(cause, names) }] : []),
  );
}

async function uncheckedDefinitions(input: ClaudeInput, names: PathNames): Promise<Unchecked[]> {
  return (await ownDefinitions(input)).flatMap(({ path, cause }) => {
    if (cause?.kind === 'unreadable') return [{ path, what: causeSentence(UNREADABLE, names) }];
    return cause?.kind === 'undetermined' ? [{ path, what: causeSentence(cause, names) }] : [];
  });
}

export const claudeUndetermined: ClaudeCheck = {
  ...undetermined,
  async find(input) {
    const names = new PathNames(input.launch);
    const unchecked = [...uncheckedFiles(input, names), ...(await uncheckedDefinitions(input, names))];
    return uniqueBy(unchecked, ({ path }) => path).map(({ path, what }) => notChecked(input.launch, path, what));
  },
};
