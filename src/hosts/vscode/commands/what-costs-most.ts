import * as vscode from 'vscode';
import { Refusal } from '../../../base/refusal';
import {
  type Cost,
  costFigure,
  costGroups,
  costName,
  type CostStep,
  costTotals,
  stepSaving,
  stepTitle,
  weightingName,
} from '../../../model/cost';
import { paths } from '../../paths';
import { assertTrusted } from '../changes/changes';
import type { Services } from '../services';
import { Form } from './edits/form';
import type { SectionTarget } from './edits/pickers';
import { type Choice, pick } from './prompts';
import { visit } from './show';

type Action = () => PromiseLike<unknown>;

const TITLE = 'What Costs Most';
const MOST_IN_A_GROUP = 10;

async function scope(services: Services, { path }: Cost, { patterns = [] }: Pick<CostStep, 'patterns'>): Promise<void> {
  assertTrusted();
  await new Form(services, 'Scope Rule').submit('edits/scopeRule', {
    ...services.session.at(path),
    file: path,
    patterns,
  });
}

function reorganise({ path, section }: Cost): PromiseLike<unknown> {
  const target: SectionTarget = { file: path, line: section?.line };
  return vscode.commands.executeCommand('memoryStack.reorganiseFile', target);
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

/** A file can be scoped or reorganised. One that cannot be changed still shows what its sections cost. */
async function actionsFor(services: Services, cost: Cost): Promise<Choice<Action>[]> {
  const { path, steps } = cost;
  const scoping = steps
    .filter(({ kind }) => kind === 'scope')
    .map((step) => ({
      label: stepTitle(step),
      description: stepSaving(step),
      detail: `${step.evidence} ${step.loses}`,
      icon: 'filter',
      value: () => scope(services, cost, step),
    }));
  const open = { label: 'Open', icon: 'go-to-file', value: () => visit(services, { path }) };
  const sections = await services.server.ask('cost/sections', { ...services.session.viewedAt(path), file: path });
  if (sections.some(({ canExtract }) => canExtract))
    return [...scoping, { label: 'Reorganise File…', icon: 'list-tree', value: () => reorganise(cost) }, open];
  return [...scoping, open, ...sections.map((it) => costChoice(services, it, 'Its sections'))];
}

async function chooseStep(services: Services, cost: Cost): Promise<unknown> {
  const { path, section, canExtract } = cost;
  if (section) return canExtract ? reorganise(cost) : visit(services, { path, line: section.line });
  const action = await pick(`${costName(cost)}: ${costFigure(cost)}`, actionsFor(services, cost));
  return action();
}

export async function command(services: Services): Promise<void> {
  const { server, session } = services;
  const progress = { location: vscode.ProgressLocation.Window, title: TITLE };
  const at = session.viewedAt();
  const costs = await vscode.window.withProgress(progress, () =>
    server.ask('cost/rank', { ...at, most: MOST_IN_A_GROUP }),
  );
  const choices = costGroups(costs).flatMap((group) =>
    group.costs.flatMap((it) => [it, ...(it.subsections ?? [])]).map((it) => costChoice(services, it, group.title)),
  );
  if (!choices.length) throw new Refusal(`${costs.assistantName} gets no instructions here.`);
  const weighting = costs.read.files.length ? `, ${weightingName(costs)}` : '';
  const action = await pick(
    `${TITLE} for ${costs.assistantName} in ${paths.name(at.launchFolder)}${weighting}`,
    choices,
    costTotals(costs),
  );
  await action();
}
