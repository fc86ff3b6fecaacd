import * as vscode from 'vscode';
import { count, withoutLinks } from '../../../../base/display';
import type { NewRule, RuleOrigin, RuleSetting, TypedPatterns } from '../../../../service/claude-code/edits';
import type { At } from '../../../../service/context';
import { type Choice, pick, type Verdict } from '../prompts';
import type { Form } from './form';

interface RuleQuestion {
  readonly origin: RuleOrigin;
  /** What to make a name of. The first pattern, if absent. */
  readonly named?: string;
  /** Offered together, before the service's own proposals. */
  readonly patterns?: readonly string[];
  readonly allowUnscoped?: boolean;
}

type Patterns = readonly string[];

const MOST_PROPOSALS = 10;

const read = ({ services }: Form, at: At, { base }: RuleSetting, text: string): Promise<TypedPatterns> =>
  services.server.ask('edits/tryPatterns', { ...at, base, text });

function verdictOn({ problem, files, example }: TypedPatterns, { shownBase, mayMatchNothing }: RuleSetting): Verdict {
  if (problem) return problem;
  const { Info, Warning, Error } = vscode.InputBoxValidationSeverity;
  if (!files)
    return { message: withoutLinks(`Matches no file in ${shownBase}`), severity: mayMatchNothing ? Warning : Error };
  const such = files > 1 ? `, such as ${example}` : `: ${example}`;
  return { message: withoutLinks(`Matches ${count(files, 'file')} in ${shownBase}${such}`), severity: Info };
}

async function proposalsOf(form: Form, at: At, setting: RuleSetting, given: Patterns): Promise<Choice<Patterns>[]> {
  const choices: Choice<Patterns>[] = [];
  const texts = new Set([...(given.length ? [given.join(', ')] : []), ...setting.proposals.slice(0, MOST_PROPOSALS)]);
  for (const text of texts) {
    const { patterns, problem, files } = await read(form, at, setting, text);
    if (!problem && (files || setting.mayMatchNothing))
      choices.push({ value: patterns, label: text, description: `matches ${count(files, 'file')}` });
  }
  return choices;
}

async function askPatterns(form: Form, at: At, setting: RuleSetting, question: RuleQuestion): Promise<Patterns> {
  const proposals = proposalsOf(form, at, setting, question.patterns ?? []);
  const others: Choice<Patterns | undefined>[] = [
    { value: undefined, icon: 'edit', label: 'Type patterns…', description: form.typed('patterns') },
    ...(question.allowUnscoped ? [{ value: [], icon: 'pin', label: 'At every launch' }] : []),
  ];
  const picked = await pick(
    `${form.title}: when should it load?`,
    proposals.then((choices) => [...choices, ...others]),
    `Patterns count from ${setting.shownBase}`,
  );
  if (picked) return picked;
  const text = await form.ask({
    name: 'patterns',
    prompt: `Gitignore-style patterns from ${setting.shownBase}, separated by commas`,
    value: (await proposals)[0]?.label,
    check: async (typed) => verdictOn(await read(form, at, setting, typed), setting),
  });
  return (await read(form, at, setting, text)).patterns;
}

/** Asks for a new rule's patterns and name. */
export async function askRule(form: Form, at: At, question: RuleQuestion): Promise<NewRule> {
  const { server } = form.services;
  const setting = await server.ask('edits/ruleSetting', { ...at, origin: question.origin });
  const patterns = await askPatterns(form, at, setting, question);
  const name = await form.ask({
    name: 'name',
    prompt: 'A name for the rule',
    value: await server.ask('edits/suggestName', { text: question.named ?? patterns[0] ?? '', fallback: 'rule' }),
    check: (typed) => server.ask('edits/ruleNameProblem', { rulesFolder: setting.rulesFolder, name: typed }),
  });
  return { name, patterns };
}
