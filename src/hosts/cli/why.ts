import { printable } from '../../base/display';
import type { WhyAnswer } from '../../service/why';

export const whyAsJson = ({ file, path, verdict, why, nearest, fixes }: WhyAnswer): object => ({
  file: file ?? null,
  instruction: path,
  verdict,
  code: why.code,
  reason: why.sentence,
  nearest: nearest
    ? {
        pattern: nearest.pattern,
        line: nearest.place.line,
        matched: nearest.matched,
        wanted: nearest.wanted,
        found: nearest.found,
      }
    : null,
  fixes: fixes.map(({ pattern, title }) => ({ pattern: pattern ?? null, title })),
});

export function whyAsText({ headline, why, nearest, fixes }: WhyAnswer): string {
  const lines = [`${headline}: ${why.sentence}.`];
  if (nearest) lines.push(`Nearest, on line ${nearest.place.line}: ${nearest.sentence}.`);
  if (fixes.length) lines.push('', 'Any one of these makes it load:', ...fixes.map(({ title }) => `  ${title}`));
  return lines.map(printable).join('\n');
}
