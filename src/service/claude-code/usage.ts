// In how many conversations each file was used.
import { filesOfInstruction } from '../../analysis/matching-files';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { allDefinitions } from '../../assistants/claude-code/listings/inventory';
import { findSubagents } from '../../assistants/claude-code/listings/subagents';
import { loadStores } from '../../assistants/claude-code/memory/store';
import { History } from '../../assistants/claude-code/transcripts/history';
import { followUse, readUse } from '../../assistants/claude-code/transcripts/use-reading';
import { countUse } from '../../features/claude-code/conversations/usage';
import {
  definitionSubjects,
  instructionSubjects,
  noteSubjects,
  type Subject,
} from '../../features/claude-code/conversations/use-subjects';
import type { Usage, Use } from '../../model/conversation-use';
import { instructionFoldersOf, type Project } from '../../workspace/scan';
import { type At, type Context, fileIn } from '../context';
import { searchOf } from '../inventory';
import { claudeAt, claudeInventory } from './launch';

async function findSubjects(
  context: Context,
  launch: ClaudeLaunch,
  project: Project | undefined,
  files: readonly string[] = [],
): Promise<Subject[]> {
  const { instructions } = await claudeInventory(context, launch, project, files);
  const inFiles = instructions.filter(({ document }) => document);
  const definitions = await allDefinitions(launch, project ? instructionFoldersOf(project) : []);
  return [
    ...instructionSubjects(launch, inFiles, async (rule) => {
      const search = searchOf(context, launch, await context.scans.get(launch));
      return (await filesOfInstruction(search, rule)).files;
    }),
    ...definitionSubjects(launch, definitions, await findSubagents(launch)),
    ...noteSubjects(launch, await loadStores(launch)),
  ];
}

function count(context: Context, launch: ClaudeLaunch, subjects: readonly Subject[]): Promise<Usage> {
  const { engine, pacer, isLive, withProgress } = context;
  const history = new History(engine, launch, isLive ? followUse : readUse, pacer);
  return withProgress('Reading conversations…', (show) => countUse(launch, history.conversations(show), subjects));
}

/** Of each instruction file, skill, command, subagent and note. */
export async function usage(context: Context, at: At): Promise<Usage> {
  const launch = await claudeAt(context, at);
  return count(context, launch, await findSubjects(context, launch, await context.scans.unlessCancelled(launch)));
}

/** Of the notes alone, which needs no scan. A renamed note keeps the reads under its old name. */
export async function noteUsage(context: Context, at: At): Promise<Usage> {
  const launch = await claudeAt(context, at);
  return count(context, launch, noteSubjects(launch, await loadStores(launch)));
}

/** Undefined where there is nothing to say. For a file whose use is not counted, no transcript is read. */
export async function useOfFile(context: Context, params: At & { readonly file: string }): Promise<Use | undefined> {
  const launch = await claudeAt(context, params);
  const file = fileIn(launch, params.file);
  const subjects = await findSubjects(context, launch, context.scans.finished(launch), [params.file]);
  const own = subjects.find(({ path }) => launch.disk.paths.same(path, file));
  if (!own) return undefined;
  // A renamed note is told from the others by comparing it with them.
  const counted = own.kind === 'note' ? subjects.filter(({ kind }) => kind === 'note') : [own];
  const { uses } = await count(context, launch, counted);
  return uses.find(({ path, possible }) => path === own.path && possible > 0);
}
