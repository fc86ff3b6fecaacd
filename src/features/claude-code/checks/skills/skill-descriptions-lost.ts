import { setKey } from '../../../../analysis/edits/json-edits';
import type { Fix } from '../../../../analysis/findings/finding';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { type Budget, BUDGET_SETTING } from '../../../../assistants/claude-code/listings/budget';
import { CROWDED_OUT_PATHS } from '../../../../assistants/claude-code/listings/built-in';
import { skillsAtLaunch } from '../../../../assistants/claude-code/listings/skills-at-launch';
import { contextCharacters } from '../../../../assistants/claude-code/settings/model';
import { count, figure } from '../../../../base/display';
import { editLayer, layerOf } from '../../edits/settings';
import type { ClaudeCheck } from '../check';
import { atKey, isEditable } from './definitions';

const NAMES_SHOWN = 3;
const FRACTION_STEPS = 200;

/** A variable, or a settings file above the project's, would override the fix. */
async function raiseFix(launch: ClaudeLaunch, { needed, chosenBy }: Budget): Promise<Fix[]> {
  const fraction = Math.ceil((needed / contextCharacters(launch)) * FRACTION_STEPS) / FRACTION_STEPS;
  if (chosenBy === 'variable' || chosenBy === 'managed' || fraction > 1) return [];
  const layer = layerOf(launch, chosenBy === 'local' ? 'local' : 'project');
  const changes = await editLayer(launch, layer, (text) => setKey(text, BUDGET_SETTING, fraction));
  const intent = { mayChange: CROWDED_OUT_PATHS };
  return [{ id: 'raise-budget', title: `Set ${BUDGET_SETTING} to ${fraction}`, changes, intent }];
}

export const skillDescriptionsLost: ClaudeCheck = {
  code: 'skill-descriptions-lost',
  grade: 'warning',
  summary: 'The skill listing is over its budget, so Claude sees only the names of some skills.',
  help: 'Claude cannot tell when to use those skills. Shorten descriptions, give skills `paths:`, set `disable-model-invocation: true` on those that only you run, or raise [the budget](skills.md#the-budget) with `skillListingBudgetFraction`.',
  fixes: [
    { id: 'raise-budget', safe: false, summary: 'Raises the budget until all fit, at that cost to every launch.' },
  ],
  async find({ launch }) {
    const skills = await skillsAtLaunch(launch);
    const lines = skills.lines.filter(({ definition }) => !definition.isBuiltIn);
    const lost = lines.filter(({ reason }) => reason.kind === 'over-budget').map(({ definition }) => definition);
    const editable = lost.filter(isEditable);
    const first = editable.find(({ scope }) => scope === 'project') ?? editable[0] ?? lost[0];
    if (!first) return [];
    const budget = skills.budget();
    const names = lost.slice(0, NAMES_SHOWN).map(({ name }) => name);
    const which = `${names.join(', ')}${lost.length > NAMES_SHOWN ? ', …' : ''}`;
    const message =
      `Claude sees no description for ${figure(lost.length)} of ${count(lines.length, 'skill')} (${which}): ` +
      `the listing needs ${figure(budget.needed)} characters and has room for ${figure(budget.size)}.`;
    const place = { ...atKey(first, 'description'), about: '' };
    return [{ ...place, amount: lost.length, message, fixes: () => raiseFix(launch, budget) }];
  },
};
