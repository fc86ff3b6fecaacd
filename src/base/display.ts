// Names and text from files stay text, wherever they are shown.

// eslint-disable-next-line no-control-regex
const UNPRINTABLE_IN_LINES = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028\u2029\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;
const UNPRINTABLE = new RegExp(`[\\n\\t]|${UNPRINTABLE_IN_LINES.source}`, 'gu');

const escape = (character: string): string =>
  character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** One line, with control and reordering characters written out. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, escape);

/** The same, keeping line breaks and tabs. JSON stays valid and equal under it. */
export const printableLines = (text: string): string =>
  text.replaceAll('\r\n', '\n').replace(UNPRINTABLE_IN_LINES, escape);

/** For quick picks, CodeLenses and the status bar, where `$(name)` would be an icon. */
export const withoutIcons = (text: string): string => printable(text).replace(/\$\((?=[\w~-]+\))/g, '\\$(');

/** For notifications, prompts and view messages, where `[label](command:…)` would be a link. */
export const withoutLinks = (text: string): string => printable(text).replaceAll('](', ']\u200A(');

export const asMarkdownText = (text: string): string => printable(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** Not `toLocaleString`: loading the locale data would be a tenth of a cold start. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (value: number, noun: string): string => `${figure(value)} ${noun}${value === 1 ? '' : 's'}`;

/** The `~` marks it as an estimate. */
export const tokens = (value: number): string => `~${count(value, 'token')}`;

export function age(time: number, now = Date.now()): string {
  const minutes = Math.floor((now - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${count(minutes, 'minute')} ago`;
  return minutes < 1440
    ? `${count(Math.floor(minutes / 60), 'hour')} ago`
    : `${count(Math.floor(minutes / 1440), 'day')} ago`;
}

export const capitalized = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

/** "a, b and c". */
export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}
