import { firstLine, type Marked, where } from '../../../../analysis/findings/finding';
import type { Candidate, Examined } from '../../../../assistants/claude-code/listings/definition';
import { allDefinitions } from '../../../../assistants/claude-code/listings/inventory';
import { memoize } from '../../../../base/cache';
import { lineAround } from '../../../../base/text';
import { keyOf } from '../../../../formats/verbatim-document';
import type { ClaudeInput } from '../check';

export const isEditable = ({ plugin, scope }: Candidate): boolean => !plugin && scope !== 'managed';

/** The skills, commands, subagents and output styles that the user can mend. */
export const ownDefinitions = memoize(async (input: ClaudeInput): Promise<readonly Examined[]> =>
  (await allDefinitions(input.launch, input.folders)).filter(isEditable),
);

/** The line of a front matter key, or else the first line. */
export function atKey({ path, document }: Candidate, name: string): Marked {
  const key = document && keyOf(document, name);
  if (!key) return firstLine(path, document?.source);
  return where(path, document, { start: key.span.start, end: lineAround(document.source, key.span.start).end });
}
