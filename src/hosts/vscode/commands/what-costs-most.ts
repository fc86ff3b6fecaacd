import * as vscode from 'vscode';
import { Refusal } from '../../../base/refusal';
import {
  type Cost,
  costFigure,
  costGroups,
  costName,
  costTotals,
  type CostStep,
  stepSaving,
  stepTitle,
} from '../../../model/cost';
import { paths } from '../../lsp/launch-folders';
import { assertTrusted } from '../changes/changes';
import type { Services } from '../services';
import { Form } from './edits/form';
import type { SectionTarget } from './edits/pickers';
import { type Choice, pick } from './prompts';
import type { Target } from './targets';
import { command as visit } from './visit';

type Action = () => PromiseLike<unknown>;

const TITLE = 'What Costs Most';
const MOST_IN_A_GROUP = 10;
const STEP_ICONS = {
  scope: 'filter',
  rule: 'law',
  skill: 'tools',
  docs: 'book',
  local: 'person',
  deny: 'shield',
  remove: 'trash',
};

async function scope(services: Services, { path }: Cost, { patterns = [] }: Pick<CostStep, 'patterns'>): Promise<void> {
  assertTrusted();
  await new Form(services, 'Scope Rule').submit('edits/scopeRule', {
    ...services.session.at(path),
    file: path,
    patterns,
  });
}

function take(services: Services, cost: Cost, step: Pick<CostStep, 'kind' | 'patterns'>): PromiseLike<unknown> {
  if (step.kind === 'scope') return scope(services, cost, step);
  const target: SectionTarget = { file: cost.path, line: cost.section?.line, patterns: step.patterns };
  return vscode.commands.executeCommand(
    `memoryStack.${step.kind === 'rule' ? 'extractToRule' : 'extractToSkill'}`,
    target,
  );
}

function costChoice(services: Services, cost: Cost, group: string): Choice<Action> {
  const [step] = cost.steps;
  return {
    label: costName(cost),
    description: costFigure(cost),
    detail: step && `${stepTitle(step)}: ${stepSaving(step)}`,
    group,
    value: () => chooseStep(services, cost),
  };
}

/** The steps that fit, then what else can be done: a file's sections, or a rule with patterns of one's own. */
async function actionsFor(services: Services, cost: Cost): Promise<Choice<Action>[]> {
  const { path, section, steps } = cost;
  const fitting = steps.map((step) => ({
    label: stepTitle(step),
    detail: stepSaving(step),
    icon: STEP_ICONS[step.kind],
    value: () => take(services, cost, step),
  }));
  const open = { label: 'Open', icon: 'go-to-file', value: () => visit(services, { path, line: section?.line }) };
  if (!section) {
    const sections = await services.server.ask('cost/sections', { ...services.session.viewedAt(path), file: path });
    return [...fitting, open, ...sections.map((it) => costChoice(services, it, 'Its sections'))];
  }
  const ownRule = {
    label: 'Extract to a rule for files that you name',
    icon: STEP_ICONS.rule,
    value: () => take(services, cost, { kind: 'rule' }),
  };
  return [...fitting, ...(cost.canExtract && !steps.some(({ kind }) => kind === 'rule') ? [ownRule] : []), open];
}

async function chooseStep(services: Services, cost: Cost): Promise<void> {
  const action = await pick(`${costName(cost)}: ${costFigure(cost)}`, actionsFor(services, cost));
  await action();
}

/** From a heading's CodeLens it goes straight to that section. */
export async function command(services: Services, target: Target | SectionTarget): Promise<void> {
  const { server, session } = services;
  if (target && 'line' in target) {
    const [cost] = await server.ask('cost/sections', { ...session.at(target.file), ...target });
    if (!cost) throw new Refusal('This section loads for no file of the project, so it costs nothing.');
    return chooseStep(services, cost);
  }
  const progress = { location: vscode.ProgressLocation.Window, title: TITLE };
  const at = session.viewedAt();
  const costs = await vscode.window.withProgress(progress, () =>
    server.ask('cost/rank', { ...at, most: MOST_IN_A_GROUP }),
  );
  const choices = costGroups(costs).flatMap((group) => group.costs.map((it) => costChoice(services, it, group.title)));
  if (!choices.length) throw new Refusal(`${costs.assistantName} gets no instructions here.`);
  const action = await pick(
    `${TITLE} for ${costs.assistantName} in ${paths.name(at.launchFolder)}`,
    choices,
    costTotals(costs),
  );
  await action();
}
