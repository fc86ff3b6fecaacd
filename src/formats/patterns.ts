import { LIMITS } from '../base/limits';
import type { WrittenPattern, YamlString } from './memory-document';

/** How many patterns Claude Code makes of one rule's braces. */
export const BRACE_BUDGET = 1000;

/** The first brace group, unless it is empty or never closed. */
function firstGroup(pattern: string): { start: number; end: number; choices: string[] } | undefined {
  const start = pattern.indexOf('{');
  const choices: string[] = [];
  let [depth, choiceStart] = [0, start + 1];
  for (let index = start; start >= 0 && index < pattern.length; index++) {
    const character = pattern[index];
    if (character === '{') depth++;
    else if (character === '}') depth--;
    if (depth > 1 || (depth === 1 && character !== ',')) continue;
    choices.push(pattern.slice(choiceStart, index).trim());
    choiceStart = index + 1;
    if (depth === 0) return index > start + 1 ? { start, end: index + 1, choices } : undefined;
  }
  return undefined;
}

/** Splits at commas outside braces. */
function splitList(value: string): { text: string; at: number }[] {
  const pieces = [];
  let [depth, start] = [0, 0];
  for (let index = 0; index <= value.length; index++) {
    const character = value[index];
    if (character === '{') depth++;
    else if (character === '}') depth--;
    else if (character === undefined || (character === ',' && depth === 0)) {
      const piece = value.slice(start, index);
      if (piece.trim()) pieces.push({ text: piece.trim(), at: index - piece.trimStart().length });
      start = index + 1;
    }
  }
  return pieces;
}

/** Gives undefined once there are more than `budget` results. */
function expandBraces(pattern: string, budget: number): string[] | undefined {
  const results: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = firstGroup(next);
    if (!group) results.push(next);
    else
      for (const choice of group.choices.reverse())
        pending.push(next.slice(0, group.start) + choice + next.slice(group.end));
    if (results.length + pending.length > budget) return undefined;
  }
  return results;
}

/** The patterns in the strings of `paths:`, or undefined past our limits. */
export function readPatterns(source: string, strings: readonly YamlString[]): WrittenPattern[] | undefined {
  const patterns: WrittenPattern[] = [];
  let budget = BRACE_BUDGET;
  for (const yamlString of strings) {
    const written = source.slice(yamlString.span.start, yamlString.span.end);
    let searched = 0;
    for (const { text, at } of splitList(yamlString.value)) {
      if (text.length > LIMITS.patternLength || patterns.length >= LIMITS.patternsPerRule) return undefined;
      const hasBraces = firstGroup(text) !== undefined;
      const expanded = hasBraces ? expandBraces(text, budget) : [text];
      if (hasBraces) budget -= expanded?.length ?? 0;
      const found = written.indexOf(text, searched);
      searched = found < 0 ? searched : found + text.length;
      patterns.push({
        text,
        span:
          found < 0 ? yamlString.span : { start: yamlString.span.start + found, end: yamlString.span.start + searched },
        yamlString,
        offsetInString: at,
        lines: (expanded ?? [text]).map((line) => (line.endsWith('/**') ? line.slice(0, -3) : line)).filter(Boolean),
        overBudget: !expanded,
      });
    }
  }
  return patterns;
}

/** With nothing left, or only `**`, a rule is not scoped. */
export const limitsAnything = (patterns: readonly WrittenPattern[]): boolean =>
  patterns.some(({ lines }) => lines.some((line) => line !== '**'));
