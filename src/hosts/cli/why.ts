import type { NearestPattern } from '../../model/why';
import type { WhyAnswer } from '../../service/why';
import { asLines } from './command';

function nearestAsJson({ pattern, place, matched, wanted, found }: NearestPattern): object {
  return { pattern, line: place.line, matched, wanted, found };
}

export const whyAsJson = ({ file, path, verdict, why, nearest, fixes }: WhyAnswer): object => ({
  file: file ?? null,
  instruction: path,
  verdict,
  code: why.code,
  reason: why.sentence,
  nearest: nearest ? nearestAsJson(nearest) : null,
  fixes: fixes.map(({ pattern, title }) => ({ pattern: pattern ?? null, title })),
});

export function whyAsText({ headline, why, nearest, fixes }: WhyAnswer): string {
  const lines = [`${headline}: ${why.sentence}.`];
  if (nearest) lines.push(`Nearest, on line ${nearest.place.line}: ${nearest.sentence}.`);
  if (fixes.length) lines.push('', 'Any one of these makes it load:', ...fixes.map(({ title }) => `  ${title}`));
  return asLines(lines);
}
