import type { Candidate, Examined } from '../../../../assistants/claude-code/listings/definition';
import { allDefinitions } from '../../../../assistants/claude-code/listings/inventory';
import { getOrMake } from '../../../../base/collections';
import { lineAround } from '../../../../base/text';
import { keyOf } from '../../../../formats/verbatim-document';
import { firstLine, type Marked, type Subject, where } from '../../../../analysis/findings/finding';

export const isEditable = ({ plugin, scope }: Candidate): boolean => !plugin && scope !== 'managed';

const bySubject = new WeakMap<Subject, Promise<Examined[]>>();

/** The skills, commands, subagents and output styles that the user can mend. */
export const ownDefinitions = (subject: Subject): Promise<readonly Examined[]> =>
  getOrMake(bySubject, subject, async () => (await allDefinitions(subject.launch, subject.folders)).filter(isEditable));

/** The line of a front matter key, or else the first line. */
export function atKey({ path, document }: Candidate, name: string): Marked {
  const key = document && keyOf(document, name);
  if (!key) return firstLine(path, document?.source);
  return where(path, document, { start: key.span.start, end: lineAround(document.source, key.span.start).end });
}
