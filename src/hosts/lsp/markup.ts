// A hover's text, in the form that the client can show.
import type { ClientCapabilities, MarkupKind } from 'vscode-languageserver';
import { asMarkdownText, printable } from '../../base/display';
import type { Place } from '../../model/stack';

export interface Markup {
  readonly kind: MarkupKind;
  readonly text: (text: string) => string;
  readonly bold: (text: string) => string;
  readonly link: (label: string, place: Place) => string;
}

const markdown = (uriOf: (place: Place) => string): Markup => ({
  kind: 'markdown',
  // Our wording marks patterns with backticks; everything else, and whatever is in them, stays text.
  text: (text) =>
    text
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 ? `\` ${printable(part)} \`` : asMarkdownText(part)))
      .join(''),
  bold: (text) => `**${asMarkdownText(text)}**`,
  link: (label, place) => `[${asMarkdownText(label)}](${uriOf(place).replaceAll('(', '%28').replaceAll(')', '%29')})`,
});

const PLAIN_TEXT: Markup = { kind: 'plaintext', text: printable, bold: printable, link: (label) => printable(label) };

/** A client lists the formats that it can show, the one it prefers first. */
export const hoverMarkupOf = ({ textDocument }: ClientCapabilities, uriOf: (place: Place) => string): Markup =>
  textDocument?.hover?.contentFormat?.[0] === 'markdown' ? markdown(uriOf) : PLAIN_TEXT;
