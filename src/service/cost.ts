// What Claude Code's instructions cost, and what to cut.
import { buildContextMap } from '../analysis/context-map';
import { CostRanking } from '../analysis/cost/ranking';
import { sectionsOf } from '../analysis/cost/sections';
import { claudeCode } from '../assistants/claude-code/assistant';
import type { ClaudeInventory } from '../assistants/claude-code/inventory';
import { findInInventory } from '../assistants/inventory';
import { tokens } from '../base/display';
import type { Cost, Costs } from '../model/cost';
import type { Lens } from '../model/language';
import type { Plan } from '../model/plan';
import { claudeInventory } from './claude-code/inventory';
import { type At, claudeAt, type Context, fileIn } from './context';
import { searchOf } from './inventory';
import { type FileParams, instructionIn, rangeIn } from './language/open-instruction';

async function rankingAt(context: Context, at: At): Promise<{ inventory: ClaudeInventory; ranking: CostRanking }> {
  const launch = await claudeAt(context, at);
  const project = await context.scans.get(launch);
  const inventory = await claudeInventory(context, launch, project);
  const map = await buildContextMap(claudeCode, launch, project, context.pacer);
  return { inventory, ranking: new CostRanking(inventory, searchOf(context, launch, project), map) };
}

export async function rank(context: Context, params: At & { readonly most: number }): Promise<Costs> {
  return (await rankingAt(context, params)).ranking.all(params.most);
}

/** The parts of a file, or the section whose heading is on `line`, from 1. None if the file never loads. */
export async function sections(context: Context, params: FileParams & { readonly line?: number }): Promise<Cost[]> {
  const { inventory, ranking } = await rankingAt(context, params);
  const file = await findInInventory(inventory, fileIn(inventory.launch, params.file));
  return file ? ranking.sectionsIn(file, params.line) : [];
}

/** One for each heading. Never waits for a scan. */
export async function lenses(context: Context, params: FileParams): Promise<Lens[]> {
  const file = await instructionIn(context, params);
  if (!file) return [];
  const occasion = file.when === 'launch' ? 'at launch' : 'on read';
  return sectionsOf(file).map((section): Lens => {
    const range = rangeIn(file.document, section.heading);
    if (!section.tokens) return { range, title: 'not sent' };
    const action = { command: 'whatCostsMost', argument: { file: params.file, line: section.line } };
    return { range, title: `${tokens(section.tokens)} ${occasion}`, action };
  });
}

export async function scopeRule(
  context: Context,
  params: FileParams & { readonly patterns: readonly string[] },
): Promise<Plan> {
  const { planScopeRule } = await import('../features/claude-code/edits/scope-rule');
  const { findInstruction, judged } = await import('./edits/find');
  const launch = await claudeAt(context, params);
  const rule = await findInstruction(context, launch, params.file);
  return judged(context, launch, params, planScopeRule(launch, rule, params.patterns));
}
