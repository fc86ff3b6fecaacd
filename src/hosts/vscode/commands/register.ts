// Each function that these modules export is the command of that name.
import * as vscode from 'vscode';
import { withoutLinks } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { assertTrusted } from '../changes/changes';
import { own } from '../lifetime';
import { warn } from '../messages';
import { ServerDown } from '../server';
import type { Services } from '../services';
import * as compare from './compare';
import { command as copyResume } from './copy-resume';
import * as edits from './edits';
import { editMemory } from './edits/edit-memory';
import * as explain from './explain';
import { command as openMemoryFolder } from './open-memory-folder';
import * as project from './project';
import { Cancelled } from './prompts';
import * as search from './search';
import * as show from './show';
import * as viewChoices from './view-choices';
import { command as whatCostsMost } from './what-costs-most';
import * as writing from './writing';

type Commands = Readonly<Record<string, (services: Services, ...args: never[]) => unknown>>;

const READING: Commands = {
  ...compare,
  ...explain,
  ...project,
  ...search,
  ...show,
  ...viewChoices,
  copyResume,
  editMemory,
  openMemoryFolder,
  whatCostsMost,
};

const WRITING: Commands = { ...edits, ...writing };

function report({ session }: Services, error: unknown, writes: boolean): void {
  if (error instanceof Cancelled) return;
  if (error instanceof Refusal) return warn(`${error.message}${writes ? ' Nothing was changed.' : ''}`);
  if (error instanceof ServerDown) return warn(error.message);
  session.log.error(error as Error);
  void vscode.window.showErrorMessage(withoutLinks((error as Error).message));
}

export function registerCommands(services: Services): void {
  for (const [name, command] of Object.entries({ ...READING, ...WRITING })) {
    const writes = name in WRITING;
    const guarded = async (...args: never[]): Promise<void> => {
      try {
        if (writes) assertTrusted();
        await command(services, ...args);
      } catch (error) {
        report(services, error, writes);
      }
    };
    own(vscode.commands.registerCommand(`memoryStack.${name}`, guarded));
  }
}
