// A hover's text, in the form that the client can show.
import type { ClientCapabilities, MarkupKind } from 'vscode-languageserver';
import { asMarkdownText, printable } from '../../base/display';

export interface Markup {
  readonly kind: MarkupKind;
  readonly text: (text: string) => string;
  readonly bold: (text: string) => string;
  readonly link: (label: string, target: string) => string;
}

const MARKDOWN: Markup = {
  kind: 'markdown',
  // Our wording marks patterns with backticks; everything else, and whatever is in them, stays text.
  text: (text) =>
    text
      .split(/`([^`]+)`/)
      .map((part, index) => (index % 2 ? `\` ${printable(part)} \`` : asMarkdownText(part)))
      .join(''),
  bold: (text) => `**${asMarkdownText(text)}**`,
  link: (label, target) => `[${asMarkdownText(label)}](${target.replaceAll('(', '%28').replaceAll(')', '%29')})`,
};

const PLAIN_TEXT: Markup = { kind: 'plaintext', text: printable, bold: printable, link: (label) => printable(label) };

/** A client lists the formats that it can show, the one it prefers first. */
export const hoverMarkupOf = ({ textDocument }: ClientCapabilities): Markup =>
  textDocument?.hover?.contentFormat?.[0] === 'markdown' ? MARKDOWN : PLAIN_TEXT;
