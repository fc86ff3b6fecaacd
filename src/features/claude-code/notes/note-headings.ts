// Keeps a note together as one section of another file.
import { requireOutline } from '../../../analysis/edits/file-changes';
import { applyEdits, type TextEdit } from '../../../base/text';
import type { Section } from '../../../formats/markdown-outline';

/** That of the sections of a CLAUDE.md. */
const SECTION_LEVEL = 2;
const DEEPEST_LEVEL = 6;

export function atLevel(text: string, { heading, title }: Section, level: number): TextEdit {
  const marks = '#'.repeat(Math.min(level, DEEPEST_LEVEL));
  const written = /^#+(?=\s|$)/.exec(text.slice(heading.start, heading.end))?.[0];
  // An underlined heading has only two levels.
  if (!written) return { ...heading, text: `${marks} ${title}` };
  return { start: heading.start, end: heading.start + written.length, text: marks };
}

/** The note's own title, or else `name`, as a heading; and the rest, with all its headings below that one. */
export function underOneHeading(body: string, name: string): { heading: string; rest: string } {
  // The line break keeps a rule at the top from being read as front matter.
  const text = `\n${body}`;
  const { sections } = requireOutline(text);
  const [first] = sections;
  const title = first?.start === 1 && first.end === text.length && body.startsWith('#') ? first : undefined;
  const inner = sections.filter((section) => section !== title);
  const shift = SECTION_LEVEL + 1 - Math.min(SECTION_LEVEL + 1, ...inner.map(({ level }) => level));
  const edits = shift ? inner.map((section) => atLevel(text, section, section.level + shift)) : [];
  const rest = applyEdits(text, edits).slice(title?.heading.end ?? 0);
  const heading = title ? text.slice(1, title.heading.end).replace(/^#{3,}/, '##') : `## ${name}`;
  return { heading, rest: rest.replace(/^\s*[\r\n]/, '') };
}
