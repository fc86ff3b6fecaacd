import { shortName } from '../../../analysis/edits/short-name';
import { spellEachForAll } from '../../../analysis/edits/spelling';
import type { Source } from '../../../assistants/claude-code/entries';
import { personalRuleFolders } from '../../../assistants/claude-code/folder-files';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Span } from '../../../base/text';
import { anchored } from '../../../formats/pattern-flaws';
import { literalPattern } from '../../../formats/scope';
import type { Draft } from '../../../model/plan';
import { type NewRule, rulePath, rulesFolderOf, ruleText } from './new-rule';
import { planRelocations, type Target } from './relocation';

const MOST_WORDS_TO_TRY = 200;

/** Patterns for the folders, files and file types that `text` names. */
export async function patternsNamedIn(launch: ClaudeLaunch, base: string, text: string): Promise<string[]> {
  const { disk } = launch;
  const patterns = new Set<string>();
  const words = new Set(text.match(/(?<![@\w./*-])[\w.*][\w./*-]*[\w/*]/g));
  const likePaths = [...words].filter((word) => /[./]/.test(word) && !word.includes('..'));
  for (const word of likePaths.slice(0, MOST_WORDS_TO_TRY)) {
    const path = word.replace(/^\.\/|\/$/g, '');
    const { kind } = await disk.locate(disk.paths.resolve(base, path));
    if (/\*\.|\/\*/.test(path)) patterns.add(path);
    else if (kind === 'folder') patterns.add(anchored(`${literalPattern(path)}/**`));
    else if (kind === 'file') patterns.add(anchored(literalPattern(path)));
  }
  return spellEachForAll(launch, [...patterns]);
}

export function planExtraction(
  inventory: WholeInventory,
  from: Source,
  selection: Span,
  target: Target,
): Promise<Draft> {
  const title = `Extract to ${shortName(inventory.launch, target.path)}`;
  return planRelocations(inventory, from, [{ selection, target }], { title });
}

export const rulesFolderFor = (launch: ClaudeLaunch, { scope, folder }: Source): string =>
  scope === 'user' ? personalRuleFolders(launch).user.path : rulesFolderOf(launch, folder);

export function planExtract(inventory: WholeInventory, from: Source, selection: Span, rule: NewRule): Promise<Draft> {
  const { launch } = inventory;
  return planExtraction(inventory, from, selection, {
    path: rulePath(launch, rulesFolderFor(launch, from), rule),
    loads: 'text',
    wrap: (body) => ruleText(rule.patterns, body),
  });
}
