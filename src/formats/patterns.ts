import { Allowance, PastLimit, withinLimits } from '../base/allowance';
import { sum } from '../base/collections';
import { LIMITS } from '../base/limits';
import type { Span } from '../base/text';
import type { WrittenPattern, YamlString } from './memory-document';

/** How many patterns Claude Code makes of one rule's braces. */
export const BRACE_BUDGET = 1000;

const LIST_MARK = /[{},]/g;

/** The first brace group, unless it is empty or never closed. */
function firstGroup(pattern: string): (Span & { choices: string[] }) | undefined {
  const start = pattern.indexOf('{');
  if (start < 0) return undefined;
  const choices: string[] = [];
  let depth = 0;
  let choiceStart = start + 1;
  for (let index = start; index < pattern.length; index++) {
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
  if (!value.includes(',') && value === value.trim()) return value ? [{ text: value, at: 0 }] : [];
  const ends: number[] = [];
  let depth = 0;
  for (let found = LIST_MARK.exec(value); found; found = LIST_MARK.exec(value)) {
    if (found[0] !== ',') depth += found[0] === '{' ? 1 : -1;
    else if (depth === 0) ends.push(found.index);
  }
  ends.push(value.length);
  const pieces = ends.map((end, index) => {
    const piece = value.slice((ends[index - 1] ?? -1) + 1, end).trimStart();
    return { text: piece.trimEnd(), at: end - piece.length };
  });
  return pieces.filter(({ text }) => text);
}

/** Expands the braces of one rule's patterns, which share Claude Code's budget and our limits. */
class BraceExpander {
  private budget = BRACE_BUDGET;
  private readonly work = new Allowance(LIMITS.braceWork);

  /** Undefined if the results would go past the budget. */
  expand(pattern: string): string[] | undefined {
    if (!firstGroup(pattern)) return [pattern];
    const results: string[] = [];
    const pending = [pattern];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      this.work.spend(next.length);
      const group = firstGroup(next);
      if (!group) results.push(next);
      else pending.push(...fillIn(next, group).reverse());
      if (results.length + pending.length > this.budget) return undefined;
    }
    this.budget -= results.length;
    return results;
  }
}

const fillIn = (pattern: string, { start, end, choices }: Span & { choices: string[] }): string[] =>
  choices.map((choice) => pattern.slice(0, start) + choice + pattern.slice(end));

const withoutEverythingBelow = (line: string): string => (line.endsWith('/**') ? line.slice(0, -3) : line);

function expandPatterns(source: string, strings: readonly YamlString[]): WrittenPattern[] {
  const patterns: WrittenPattern[] = [];
  const braces = new BraceExpander();
  const characters = new Allowance(LIMITS.patternCharactersPerRule);
  for (const yamlString of strings) {
    const { start, end } = yamlString.span;
    const written = source.slice(start, end);
    // Aliases can repeat one long string many times.
    characters.spend(yamlString.value.length);
    let searched = 0;
    for (const { text, at } of splitList(yamlString.value)) {
      if (text.length > LIMITS.patternLength || patterns.length >= LIMITS.patternsPerRule) throw new PastLimit();
      const expanded = braces.expand(text);
      const lines = (expanded ?? [text]).map(withoutEverythingBelow).filter(Boolean);
      characters.spend(sum(lines, (line) => line.length) - text.length);
      const found = written.indexOf(text, searched);
      if (found >= 0) searched = found + text.length;
      const span = found < 0 ? yamlString.span : { start: start + found, end: start + searched };
      patterns.push({ text, span, yamlString, offsetInString: at, lines, overBudget: !expanded });
    }
  }
  return patterns;
}

/** The patterns in the strings of `paths:`, or undefined past our limits. */
export const readPatterns = (source: string, strings: readonly YamlString[]): WrittenPattern[] | undefined =>
  withinLimits(() => expandPatterns(source, strings));

/** Whether the patterns scope a rule. An empty list does not, nor does `**` alone. */
export const limitsAnything = (patterns: readonly WrittenPattern[]): boolean =>
  patterns.some(({ lines }) => lines.some((line) => line !== '**'));
