// Every instruction file of a project, by when it loads.
import { filesOfInstruction } from '../analysis/matching-files';
import { describeSkipped, describeSource } from '../assistants/claude-code/describe';
import { rootOf } from '../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../assistants/claude-code/inventory';
import { Wording } from '../assistants/claude-code/wording';
import { patternList } from '../assistants/claude-code/words/causes';
import { countLines } from '../base/text';
import type { Entry, Explanation } from '../model/stack';
import { SCOPES } from '../model/stack-words';
import { claudeInventory } from './claude-code/inventory';
import { type At, claudeAt, type Context } from './context';
import { searchOf } from './inventory';

export interface InstructionEntry extends Entry {
  readonly when: ClaudeInstruction['when'] | 'undetermined';
  readonly shownPath: string;
  readonly isMistake?: boolean;
  /** Absent if its text was not read. */
  readonly size?: { readonly lines: number; readonly tokens: number };
}

export interface InstructionList {
  readonly entries: readonly InstructionEntry[];
  readonly scan: 'complete' | 'cancelled' | 'past-limit';
}

export interface AppliesTo {
  /** What `files` are relative to. */
  readonly base: string;
  readonly files: readonly string[];
  readonly certain: boolean;
}

function triggerOf(wording: Wording, { source, when, document }: ClaudeInstruction): Explanation {
  const place = document && { path: source.path, line: 1 };
  if (when === 'pattern') {
    const patterns = patternList(document?.patterns ?? []);
    return { code: when, short: patterns.replaceAll('`', ''), sentence: `loads for ${patterns}`, place };
  }
  if (when === 'folder') {
    const folder = `${wording.path(rootOf(source).folder)}/`;
    return { code: when, short: folder, sentence: `loads for the files under ${folder}`, place };
  }
  return { code: when, short: SCOPES[source.scope], sentence: 'loads at every launch', place };
}

function entryOf(wording: Wording, instruction: ClaudeInstruction): InstructionEntry {
  const { source, document, cause, tokens } = instruction;
  const described = cause
    ? describeSkipped(wording, { source, document, cause })
    : { ...describeSource(wording, instruction), why: triggerOf(wording, instruction) };
  return {
    ...described,
    when: cause?.kind === 'undetermined' ? 'undetermined' : instruction.when,
    shownPath: wording.path(source.path),
    size: document && { lines: countLines(document.text), tokens },
  };
}

export async function list(context: Context, at: At): Promise<InstructionList> {
  const launch = await claudeAt(context, at);
  const project = await context.scans.unlessCancelled(launch);
  const { instructions } = await claudeInventory(context, launch, project);
  const wording = new Wording(launch);
  const entries = instructions.map((instruction) => entryOf(wording, instruction));
  if (!project) return { entries, scan: 'cancelled' };
  return { entries, scan: project.complete ? 'complete' : 'past-limit' };
}

export async function appliesTo(context: Context, params: At & { readonly path: string }): Promise<AppliesTo> {
  const launch = await claudeAt(context, params);
  const project = await context.scans.get(launch);
  const { instructions } = await claudeInventory(context, launch, project);
  const instruction = instructions.find(({ source }) => source.path === params.path);
  if (!instruction) return { base: launch.folder, files: [], certain: true };
  const matches = await filesOfInstruction(searchOf(context, launch, project), instruction);
  return { base: instruction.source.folder, ...matches };
}
