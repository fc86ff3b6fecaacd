import { notChecked, undetermined } from '../../../../analysis/findings/undetermined';
import type { Cause, Skipped } from '../../../../assistants/claude-code/entries';
import type { Examined } from '../../../../assistants/claude-code/listings/definition';
import { causeSentence } from '../../../../assistants/claude-code/words/causes';
import { uniqueBy } from '../../../../base/collections';
import type { ClaudeCheck } from '../check';
import { ownDefinitions } from '../skills/definitions';

function causeOfDoubt({ cause, document, source }: Partial<Skipped> & Pick<Skipped, 'source'>): Cause | undefined {
  if (cause?.kind === 'undetermined') return cause;
  // An import that cannot be read is reported where it is written.
  if (cause?.kind === 'unreadable' && !source.import) return cause;
  return document?.markdownUndetermined ? { kind: 'undetermined', limit: 'markdown' } : undefined;
}

function causeOfDefinition({ cause }: Examined): Cause | undefined {
  if (cause?.kind === 'unreadable') return { kind: 'unreadable' };
  return cause?.kind === 'undetermined' ? cause : undefined;
}

export const claudeUndetermined: ClaudeCheck = {
  ...undetermined,
  async find(input) {
    const { launch, instructions, names } = input;
    // A file that loads, or that has another cause too, can still be past a limit.
    const ofLaunch = launch.skipped.filter(({ cause }) => cause.kind === 'undetermined');
    const doubts = [
      ...[...instructions, ...ofLaunch].map((it) => ({ path: it.source.path, cause: causeOfDoubt(it) })),
      ...(await ownDefinitions(input)).map((it) => ({ path: it.path, cause: causeOfDefinition(it) })),
    ];
    const found = doubts.flatMap(({ path, cause }) =>
      cause ? notChecked(launch, path, causeSentence(cause, names)) : [],
    );
    return uniqueBy(found, ({ path }) => path);
  },
};
