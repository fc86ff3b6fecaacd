// Words that may be keys. Codex names no key that it was not given, so the candidates come from its program file.
import fs from 'node:fs';

const FLAGS = { readOnly: 2, writable: 3 };
const WITH_CONTENT = 1;

function sectionsOf(elf) {
  const number = (offset) => Number(elf.readBigUInt64LE(offset));
  return Array.from({ length: elf.readUInt16LE(60) }, (_, index) => {
    const header = number(40) + index * elf.readUInt16LE(58);
    const [flags, address, offset, size] = [8, 16, 24, 32].map((field) => number(header + field));
    return { type: elf.readUInt32LE(header + 4), flags: flags & 7, address, offset, size };
  }).filter(({ type }) => type === WITH_CONTENT);
}

/** Rust keeps a list of names, such as a struct's fields, as pairs of a pointer and a length. */
export function readVocabulary(binary) {
  const elf = fs.readFileSync(binary);
  const sections = sectionsOf(elf);
  const texts = sections.find(({ flags }) => flags === FLAGS.readOnly);
  const words = new Set();
  for (const { offset, size } of sections.filter(({ flags }) => flags === FLAGS.writable)) {
    for (let pair = offset; pair + 16 <= offset + size; pair += 8) {
      const start = Number(elf.readBigUInt64LE(pair)) - texts.address;
      const length = Number(elf.readBigUInt64LE(pair + 8));
      if (start < 0 || start >= texts.size || length > 64) continue;
      const word = elf.toString('latin1', texts.offset + start, texts.offset + start + length);
      if (/^(?:[a-z][a-z\d_-]*[a-z\d]|(?:[A-Z][a-z]+){1,3})$/.test(word)) words.add(word);
    }
  }
  const constants = elf.toString('latin1', texts.offset, texts.offset + texts.size);
  const counts = [...constants.matchAll(/struct (\w+) with (\d+) element/g)];
  // A few keys stand in no list, and give their name to a struct: `tool_registry`, `ToolRegistryConfigToml`.
  for (const [, name] of constants.matchAll(/struct ([A-Za-z]+?)(?:Config)?Toml/g)) {
    words.add(name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase());
  }
  return { words: [...words].sort(), fieldCounts: new Map(counts.map(([, name, count]) => [name, Number(count)])) };
}
