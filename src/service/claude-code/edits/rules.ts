// Making a rule: for a file, of a note, or of a part of an instruction file. And scoping one.
import { spellEachForAll } from '../../../analysis/edits/spelling';
import { readableMatches } from '../../../analysis/matching-files';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { typedPatternProblem } from '../../../assistants/claude-code/patterns';
import { Refusal } from '../../../base/refusal';
import { patternsNamedIn, planExtract, rulesFolderFor } from '../../../features/claude-code/edits/extract';
import { markdownName, nameProblem } from '../../../features/claude-code/edits/names';
import {
  type NewRule,
  planNewRule,
  proposePatterns,
  rulesFolderOf,
} from '../../../features/claude-code/edits/new-rule';
import { planScopeRule } from '../../../features/claude-code/edits/scope-rule';
import { typedPatterns } from '../../../formats/pattern-flaws';
import { listOf } from '../../../formats/scope';
import { topFolderOf } from '../../../workspace/site';
import { type At, type Context, fileIn, type FileParams } from '../../context';
import { searchOf } from '../../inventory';
import { claudeAt, wholeInventory } from '../launch';
import { type Excerpt, type ExcerptParams, findExcerpt, findInstruction, findNote } from './find';
import { planning } from './planning';

export type { NewRule };

/** What a rule is made for, or of. */
export type RuleOrigin = { readonly file: string } | { readonly note: string } | { readonly part: Excerpt };

export interface RuleSetting {
  /** What the patterns are relative to. */
  readonly base: string;
  readonly shownBase: string;
  readonly rulesFolder: string;
  readonly proposals: readonly string[];
  /** Whether its patterns may be meant for files that this project does not have. */
  readonly mayMatchNothing: boolean;
}

export interface TypedPatterns {
  readonly patterns: readonly string[];
  /** Why they cannot scope a rule. */
  readonly problem?: string;
  readonly files: number;
  readonly example?: string;
}

function settingAt(launch: ClaudeLaunch, base: string): Pick<RuleSetting, 'base' | 'shownBase' | 'rulesFolder'> {
  const { paths } = launch.disk;
  const top = topFolderOf(launch);
  const shownBase = `${paths.contains(top, base) ? paths.relative(paths.parent(top), base) : paths.name(base)}/`;
  return { base, shownBase, rulesFolder: rulesFolderOf(launch, base) };
}

export async function ruleSetting(
  context: Context,
  params: At & { readonly origin: RuleOrigin },
): Promise<RuleSetting> {
  const launch = await claudeAt(context, params);
  const { disk, folder } = launch;
  const { origin } = params;
  if ('file' in origin) {
    const file = fileIn(launch, origin.file);
    if (!disk.paths.contains(folder, file))
      throw new Refusal('This file is outside the launch folder, so no rule can load for it.');
    const proposals = await spellEachForAll(launch, proposePatterns(disk.paths.relative(folder, file)));
    return { ...settingAt(launch, folder), proposals, mayMatchNothing: true };
  }
  if ('note' in origin) {
    const { note } = await findNote(launch, origin.note);
    const proposals = await patternsNamedIn(launch, folder, note.source ?? '');
    return { ...settingAt(launch, folder), proposals, mayMatchNothing: false };
  }
  const { source } = await findInstruction(context, launch, origin.part.path);
  return {
    ...settingAt(launch, source.folder),
    rulesFolder: rulesFolderFor(launch, source),
    proposals: await patternsNamedIn(launch, source.folder, origin.part.text),
    mayMatchNothing: source.scope === 'user',
  };
}

/** Reads patterns as a person types them, with commas between them, and counts their files. */
export async function tryPatterns(
  context: Context,
  params: At & { readonly base: string; readonly text: string },
): Promise<TypedPatterns> {
  const written = typedPatterns(params.text);
  const launch = await claudeAt(context, params);
  const search = searchOf(context, launch, await context.scans.get(launch));
  const { files } = await readableMatches(search, params.base, listOf(written));
  const problem = typedPatternProblem(params.text, files.length > 0);
  return { patterns: written.map(({ text }) => text), problem, files: files.length, example: files[0] };
}

export async function ruleNameProblem(
  { engine: { disk } }: Context,
  { rulesFolder, name }: { readonly rulesFolder: string; readonly name: string },
): Promise<string | undefined> {
  const problem = nameProblem(name);
  if (problem) return problem;
  const isTaken = await disk.exists(disk.paths.child(rulesFolder, markdownName(name)));
  return isTaken ? 'A rule with that name already exists.' : undefined;
}

export const newRule = planning((launch, { rule }: { readonly rule: NewRule }) => planNewRule(launch, rule));

export const extractToRule = planning(async (launch, params: ExcerptParams & { readonly rule: NewRule }, context) => {
  const { source, span } = await findExcerpt(context, launch, params.part);
  return planExtract(await wholeInventory(context, launch), source, span, params.rule);
});

export const scopeRule = planning(async (launch, params: FileParams & Pick<NewRule, 'patterns'>, context) =>
  planScopeRule(launch, await findInstruction(context, launch, params.file), params.patterns),
);
