// Where a section of an instruction file can go, and what that does to each assistant.
import { figure, tokens } from '../base/display';
import type { CostStep } from './cost';

/**
 * A name or a path that is absent is made from the section's heading. A path counts from the launch folder.
 * `when` is an occasion, such as "you release a version".
 */
export type Home =
  | { readonly kind: 'rule'; readonly patterns: readonly string[]; readonly name?: string; readonly path?: string }
  | { readonly kind: 'nested'; readonly path: string }
  | { readonly kind: 'skill'; readonly when: string; readonly name?: string }
  | { readonly kind: 'docs'; readonly when: string; readonly name?: string; readonly path?: string }
  | { readonly kind: 'local' }
  | { readonly kind: 'deny'; readonly rules: readonly string[] }
  | { readonly kind: 'remove' };

/** What one assistant gets at launch, without and with a change. */
export interface Balance {
  readonly assistantName: string;
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** Of the text that leaves its launch, and that it can come to in no other way. */
  readonly lostTokens: number;
}

/** Undefined for a step that is about a whole file. */
export function proposedHome(step: CostStep): Home | undefined {
  const { kind, patterns = [], name, when = '', path, denyRules = [] } = step;
  if (kind === 'rule') return { kind, patterns, name };
  if (kind === 'skill') return { kind, when, name };
  if (kind === 'docs') return { kind, when, path };
  if (kind === 'deny') return { kind, rules: denyRules };
  return kind === 'scope' ? undefined : { kind };
}

/** With its conjunction: "when you release", of "you release" and of "Use when you release." alike. */
export function occasionText(when: string): string {
  const words = when
    .replace(/\s+/g, ' ')
    .replace(/^ ?(?:(?:use|read)(?: it| this)? (?=when|before|after))?|[. ]+$/gi, '');
  const hasConjunction = /^(?:when|whenever|before|after|if|while|for) /i.test(words);
  return hasConjunction ? words.replace(/^./, (first) => first.toLowerCase()) : `when ${words}`;
}

export function launchText({ tokensBefore, tokensAfter }: Balance): string {
  const before = tokensBefore === tokensAfter ? '' : `~${figure(tokensBefore)} → `;
  return `${before}${tokens(tokensAfter)} at launch`;
}

export const balanceText = (balance: Balance): string =>
  `${launchText(balance)}, ${balance.lostTokens ? `loses ${tokens(balance.lostTokens)} of text` : 'loses nothing'}`;
