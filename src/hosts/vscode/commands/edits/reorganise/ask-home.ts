// Asks where one section goes.
import * as vscode from 'vscode';
import { tokens } from '../../../../../base/display';
import { type CostStep, stepSaving } from '../../../../../model/cost';
import { type Home, occasionText, proposedHome } from '../../../../../model/home';
import type { At } from '../../../../../service/context';
import { type Choice, pick } from '../../prompts';
import { askRule } from '../ask-rule';
import { askSkillName } from '../extract';
import type { Form } from '../form';
import type { Section } from './choices';

type Kind = Home['kind'];
type Answer = () => Home | undefined | Promise<Home>;

export const HOMES: Record<Kind, { readonly icon: string; readonly label: string; readonly description: string }> = {
  rule: { icon: 'law', label: 'Rule…', description: 'loads with the files that you name' },
  nested: { icon: 'folder', label: 'Nested CLAUDE.md…', description: 'loads with the files of one folder' },
  skill: { icon: 'tools', label: 'Skill…', description: 'for an occasional task; one line loads until then' },
  docs: { icon: 'book', label: 'Page under docs…', description: 'a pointer stays, and says when to read it' },
  local: { icon: 'person', label: 'CLAUDE.local.md', description: 'for you alone' },
  deny: { icon: 'shield', label: 'Deny rule…', description: 'enforces a ban; the text stays' },
  remove: { icon: 'trash', label: 'Remove', description: 'for a duplicate' },
};

export function homeText(home: Home): string {
  switch (home.kind) {
    case 'rule':
      return `Rule for ${home.patterns.join(', ')}`;
    case 'nested':
      return `CLAUDE.md in ${vscode.workspace.asRelativePath(home.path)}`;
    case 'skill':
      return `Skill, used ${occasionText(home.when)}`;
    case 'docs':
      return `Page under docs, read ${occasionText(home.when)}`;
    case 'deny':
      return `Stays, with the deny rule ${home.rules.join(', ')}`;
    default:
      return HOMES[home.kind].label;
  }
}

async function askDetails(form: Form, at: At, { part, steps }: Section, kind: Kind): Promise<Home> {
  const { server } = form.services;
  const proposed = steps.find((step) => step.kind === kind);
  const askWhen = (verb: string): Promise<string> =>
    form.ask({
      name: 'when',
      prompt: `When should Claude ${verb} it? As in "when you release a version"`,
      value: proposed?.when,
    });
  switch (kind) {
    case 'rule': {
      const question = { origin: { part }, named: part.title, patterns: proposed?.patterns };
      return { kind, ...(await askRule(form, at, question)) };
    }
    case 'nested':
      return { kind, path: await form.ask({ name: 'folder', prompt: 'The folder, from the launch folder' }) };
    case 'skill':
      return { kind, when: await askWhen('use'), name: await askSkillName(form, at, part) };
    case 'docs': {
      const when = await askWhen('read');
      const prompt = 'A name for the page under docs. One that exists is added to';
      const value = await server.ask('edits/suggestName', { text: part.title, fallback: kind });
      return { kind, when, name: await form.ask({ name: 'page', prompt, value }) };
    }
    case 'deny': {
      const prompt = 'What to deny, as in Bash(git push --force *) or Edit(/db/migrations/**)';
      return { kind, rules: [await form.ask({ name: 'deny', prompt, value: proposed?.denyRules?.[0] })] };
    }
    default:
      return { kind };
  }
}

function proposalChoices(step: CostStep): Choice<Answer>[] {
  const home = proposedHome(step);
  if (!home) return [];
  const description = step.saving > 0 ? stepSaving(step) : undefined;
  const detail = `${step.evidence} ${step.loses}`;
  return [
    { label: homeText(home), icon: HOMES[home.kind].icon, description, detail, group: 'Proposed', value: () => home },
  ];
}

/** Undefined if the section is to stay. */
export async function askHome(form: Form, at: At, section: Section): Promise<Home | undefined> {
  const group = 'Your choice';
  const homes = (Object.keys(HOMES) as Kind[]).map((kind) => ({
    ...HOMES[kind],
    group,
    value: () => askDetails(form, at, section, kind),
  }));
  const answer = await pick<Answer>(
    `${section.part.title}: ${tokens(section.tokens)}`,
    [
      ...section.steps.flatMap(proposalChoices),
      ...homes,
      { label: 'Stay here', icon: 'pin', group, value: () => undefined },
    ],
    'Where should this section go?',
  );
  return answer();
}
