import type { Stack } from '../assistants/claude-code/entries';
import {
  cutText,
  explainingPlace,
  GROUPS,
  lineAt,
  loadedAt,
  SCOPES,
  totals,
  viewpointName,
  type Wording,
} from '../assistants/claude-code/wording';
import { printable, tokens } from '../base/display';
import { lineOrigins } from '../formats/document';
import type { Place } from '../model/stack';

export interface ContextLine {
  readonly text: string;
  /** Where it came from. */
  readonly origin?: Place;
  /** For the heading of a part: the columns that name its source. */
  readonly link?: { readonly start: number; readonly end: number };
}

const RULE = '────';

/** The text that Claude gets, in order, with each line traced to its file. */
export function effectiveContext(stack: Stack, wording: Wording, withTitle: boolean): ContextLine[] {
  const subject = stack.file
    ? ` when it works on ${wording.path(stack.file)}${stack.fileIsOutside ? ' (outside the launch folder)' : ''}`
    : '';
  const title = `What Claude gets${subject}, launched in ${wording.absolute(stack.launchFolder)} (${viewpointName(stack.viewpoint)}): ${totals(stack.loaded)}`;
  const lines: ContextLine[] = withTitle ? [{ text: printable(title) }, { text: '' }] : [];
  for (const when of ['launch', 'read'] as const) {
    const entries = loadedAt(stack, when);
    if (entries.length) lines.push({ text: `════ ${GROUPS[when].title} ════` }, { text: '' });
    for (const entry of entries) {
      const { source, document, cut } = entry;
      const name = printable(wording.path(source.path));
      const top = document
        ? { path: source.path, line: 1 }
        : entry.reason.kind === 'setting'
          ? explainingPlace(entry)
          : undefined;
      const details = [SCOPES[source.scope], tokens(entry.tokens), ...(document?.unsaved ? ['unsaved'] : [])].join(
        ', ',
      );
      lines.push(
        {
          text: `${RULE} ${name} (${details}) ${RULE}`,
          origin: top,
          link: { start: RULE.length + 1, end: RULE.length + 1 + name.length },
        },
        { text: '' },
      );
      const origins = document ? lineOrigins(document) : [];
      entry.text.split(/\r?\n/).forEach((text, index) => {
        const offset = origins[index];
        lines.push({
          text: text.replaceAll('\r', ' '),
          origin: document && offset !== undefined ? { path: source.path, line: lineAt(document, offset) } : top,
        });
      });
      lines.push(...(cut ? [{ text: `${RULE} ${cutText(cut)} ${RULE}` }] : []), { text: '' });
    }
  }
  if (!stack.loaded.length) lines.push({ text: 'Claude Code loads no memory here.' });
  for (const entry of stack.undetermined)
    lines.push({ text: printable(`${RULE} ${wording.path(entry.source.path)}: ${wording.cause(entry)} ${RULE}`) });
  return lines;
}
