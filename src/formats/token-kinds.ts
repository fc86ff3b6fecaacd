// What the token estimate counts. docs/tokens.md has the method.

/** Kinds of UTF-8 byte, by their ranges. A character's first byte tells its script. A later range wins. */
const RANGES: readonly (readonly [kind: string, first: number, last: number])[] = [
  ['space', 0x00, 0x20],
  ['lineBreak', 0x0a, 0x0a],
  ['lineBreak', 0x0d, 0x0d],
  ['punctuation', 0x21, 0x7f],
  ['ruler', 0x2d, 0x2d],
  ['ruler', 0x3d, 0x3d],
  ['digit', 0x30, 0x39],
  ['capital', 0x41, 0x5a],
  ['small', 0x61, 0x7a],
  ['restOfCharacter', 0x80, 0xbf],
  ['other', 0xc2, 0xef],
  ['accented', 0xc3, 0xcd],
  ['accented', 0xe1, 0xe1],
  ['greekHebrewArabic', 0xce, 0xdf],
  ['cyrillic', 0xd0, 0xd4],
  ['symbol', 0xe2, 0xe2],
  ['kana', 0xe3, 0xe3],
  ['han', 0xe4, 0xe9],
  ['hangul', 0xea, 0xed],
  ['emoji', 0xf0, 0xff],
];

export const KIND_NAMES: readonly string[] = [...new Set(RANGES.map(([kind]) => kind))];

/** For each byte, its kind's place in `KIND_NAMES`. */
export const KIND_OF_BYTE = new Uint8Array(256);
for (const [kind, first, last] of RANGES) KIND_OF_BYTE.fill(KIND_NAMES.indexOf(kind), first, last + 1);
