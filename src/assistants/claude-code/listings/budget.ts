// Which skills keep their descriptions when the listing has no room for all.
import { sum, valueAt } from '../../../base/collections';
import type { ClaudeConfig } from '../settings/configuration';
import { type LayerScope, topSetting } from '../settings/layers';
import { contextCharacters } from '../settings/model';
import { BUDGET_FRACTION, BUILT_IN_SKILLS } from './built-in';
import type { Line } from './definition';
import { hides, maxDescriptionLength, overrideOf, type SkillLine } from './skill-line';
import { areBundledSkillsOff } from './switches';

/** The room that one line needs, in terminal columns. */
interface Claim {
  readonly name: string;
  /** Its width without the description. */
  readonly least: number;
  readonly whole: number;
}

export interface Budget {
  /** In characters. */
  readonly size: number;
  /** What the listing would take with every description. */
  readonly needed: number;
  /** Absent for the default size. */
  readonly chosenBy?: LayerScope | 'variable';
}

export const BUDGET_SETTING = 'skillListingBudgetFraction';

const DOUBLE_WIDTH =
  /[\u1100-\u115F\u2E80-\u303E\u3041-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6]/g;
const NO_WIDTH = /[\u0300-\u036F]|[\uFE00-\uFE0F]/g;

/** An emoji is two columns wide, and two code units long too. */
const widthOf = (text: string): number =>
  text.length + (text.match(DOUBLE_WIDTH)?.length ?? 0) - (text.match(NO_WIDTH)?.length ?? 0);

function sizeOfBudget(config: ClaudeConfig): Omit<Budget, 'needed'> {
  const fixed = Number(config.variable('SLASH_COMMAND_TOOL_CHAR_BUDGET')?.value);
  if (fixed > 0) return { size: fixed, chosenBy: 'variable' };
  const setting = topSetting(config.layers, BUDGET_SETTING);
  const fraction = typeof setting?.value === 'number' ? setting.value : BUDGET_FRACTION;
  return { size: Math.floor(contextCharacters(config) * fraction), chosenBy: setting?.layer.scope };
}

/** The claims of Claude Code's own skills, but for those that one of `lines` replaces. */
export function builtInClaims(config: ClaudeConfig, lines: readonly Line[]): Claim[] {
  const areOff = areBundledSkillsOff(config);
  return BUILT_IN_SKILLS.flatMap(({ name, width, canLoseDescription, staysOn }) => {
    const override = overrideOf(config, { name });
    const isHidden = (areOff && !staysOn) || (override && hides(override));
    if (isHidden || lines.some(({ definition }) => definition.name === name)) return [];
    const head = `- ${name}`.length;
    const described = Math.min(width, head + ': '.length + maxDescriptionLength(config));
    const whole = override?.value === 'name-only' ? head : described;
    return [{ name, whole, least: canLoseDescription ? head : whole }];
  });
}

const HALF_LIFE = 7 * 24 * 60 * 60 * 1000;
const LEAST_WEIGHT = 0.1;

/** Recent uses count more. Age is measured from the latest use, not from now, so no answer depends on the clock. */
function mostUsedFirst({ state }: ClaudeConfig, claims: readonly Claim[]): Claim[] {
  const figureOf = ({ name }: Claim, key: string): number => Number(valueAt(state?.skillUsage, name, key)) || 0;
  const latest = claims.reduce((time, claim) => Math.max(time, figureOf(claim, 'lastUsedAt')), 0);
  const scoreOf = (claim: Claim): number => {
    const weight = 0.5 ** ((latest - figureOf(claim, 'lastUsedAt')) / HALF_LIFE);
    return figureOf(claim, 'usageCount') * Math.max(weight, LEAST_WEIGHT);
  };
  return claims.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

/** Every name is listed. Each description then goes in if it still fits. `crowdedOut` names the built-in losers. */
export function withinBudget(
  config: ClaudeConfig,
  lines: readonly SkillLine[],
  builtIn: readonly Claim[] = [],
): { lines: Line[]; budget: Budget; crowdedOut: string[] } {
  const own = lines.map(({ definition: { name }, head, text }) => ({
    name,
    least: widthOf(head),
    whole: widthOf(text),
  }));
  const claims = [...own, ...builtIn];
  const lineBreaks = claims.length - 1;
  const { size, chosenBy } = sizeOfBudget(config);
  let room = size - lineBreaks - sum(claims, ({ least }) => least);
  const refused = new Set<Claim | undefined>();
  for (const claim of mostUsedFirst(config, claims)) {
    const extra = claim.whole - claim.least;
    if (extra <= room) room -= extra;
    else if (extra) refused.add(claim);
  }
  return {
    lines: lines.map((line, index) =>
      refused.has(own[index]) ? { ...line, text: line.head, reason: { kind: 'over-budget' } } : line,
    ),
    crowdedOut: builtIn.filter((claim) => refused.has(claim)).map(({ name }) => name),
    budget: { size, chosenBy, needed: lineBreaks + sum(claims, ({ whole }) => whole) },
  };
}
