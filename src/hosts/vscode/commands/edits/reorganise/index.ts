import * as vscode from 'vscode';
import { asRefusal, Refusal } from '../../../../../base/refusal';
import type { WeighedPlan } from '../../../../../service/claude-code/edits';
import type { At } from '../../../../../service/context';
import type { Services } from '../../../services';
import { Cancelled } from '../../prompts';
import { extractionAt, type Target } from '../../targets';
import { Form, withProgress } from '../form';
import { pickInstruction, type SectionTarget } from '../pickers';
import { askHome } from './ask-home';
import { Choices, type Section } from './choices';
import { type Action, showSectionList } from './section-list';

const TITLE = 'Reorganise File';

async function readSections({ server }: Services, at: At, path: string): Promise<Choices> {
  const parts = await server.ask('edits/parts', { ...at, path });
  if (!parts.length) throw new Refusal('This file has no headings. Select some text, and use Extract.');
  return new Choices(path, parts, await server.ask('cost/outline', { ...at, file: path }));
}

/** From the files as they are now, since Claude may have written while the list was open. */
async function weigh({ server }: Services, at: At, { path, chosen }: Choices): Promise<WeighedPlan | Refusal> {
  await server.refresh();
  return server.ask('edits/reorganise', { ...at, path, homes: chosen }).catch(asRefusal);
}

/** Escape leads back to the list. */
async function chooseHome(services: Services, at: At, choices: Choices, section: Section): Promise<void> {
  const { title } = section.part;
  try {
    choices.give(section, await askHome(new Form(services, title, choices.path), at, section));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
  }
}

/** Gives the action that the next list follows on, or `done` once the change is made. */
async function take(services: Services, at: At, choices: Choices, action: Action): Promise<Action | 'done'> {
  const { changes, previews } = services;
  if (typeof action === 'object') await chooseHome(services, at, choices, action);
  if (action === 'clear') choices.clear();
  if (action === 'propose') choices.fillInProposals();
  if (action === 'back') await previews.close();
  if (action !== 'apply' && action !== 'preview') return action;
  const result = await withProgress(TITLE, () => weigh(services, at, choices));
  // The whole list shows the reason.
  if (result instanceof Refusal) return 'back';
  if (action === 'apply') return (await changes.apply(result.plan)) ? 'done' : action;
  await previews.show(at, result.plan);
  return action;
}

/** Given a section, as by its heading's CodeLens, it begins with that one and fills in no other. */
export async function reorganiseFile(services: Services, target: Target | SectionTarget): Promise<void> {
  const given: SectionTarget | undefined = target && 'file' in target ? target : undefined;
  const at = extractionAt(services.session, target);
  await services.server.refresh();
  const path = given?.file ?? (await pickInstruction(services, at, target, TITLE, 'extract'));
  const choices = await withProgress(TITLE, () => readSections(services, at, path));
  const section = choices.sections.find(({ part }) => part.line === given?.line);
  if (section) await chooseHome(services, at, choices, section);
  else if (!choices.chosen.length) choices.fillInProposals();

  const title = `Reorganise ${vscode.workspace.asRelativePath(path)}`;
  let last: Action | 'done' | undefined;
  while (last !== 'done') {
    const action = await showSectionList(title, choices, weigh(services, at, choices), last);
    last = await take(services, at, choices, action);
  }
  choices.clear();
  await services.previews.close();
}
