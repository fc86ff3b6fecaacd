import { count } from '../../base/display';
import type { CheckScope, FixVerdict } from '../../service/check';
import type { Asker } from '../../service/service';
import { applyOrAsk, type ApplyOptions } from './apply';
import { verdictText } from './check-output';
import { type CommandResult, UnclearName } from './command';

/** `name` is `CODE` or `CODE:FIX`. */
async function readFixName(service: Asker, name: string): Promise<{ code: string; fix?: string }> {
  const fixable = (await service.ask('check/kinds', {})).filter(({ fixes }) => fixes.length);
  const [code = '', fix] = name.split(/:(.*)/s);
  const kind = fixable.find((it) => it.code === code);
  if (!kind) {
    const codes = fixable.map((it) => it.code);
    throw new UnclearName(`There is no fix for "${code}". These findings have one:`, codes);
  }
  if (fix === undefined || kind.fixes.some(({ id }) => id === fix)) return { code, fix };
  const names = kind.fixes.map(({ id }) => `${code}:${id}`);
  throw new UnclearName(`${code} has no fix "${fix}". It has these:`, names);
}

/** Exits 1 if a finding that was tried is left as it is. */
export async function applyChosenFix(
  service: Asker,
  scope: CheckScope,
  name: string,
  options: ApplyOptions,
): Promise<CommandResult> {
  const chosen = await readFixName(service, name);
  const { verdicts, changes, remarks, passedOver } = await service.ask('check/chosenFixes', { ...scope, ...chosen });
  const linesOf = (verdict: FixVerdict): string[] => [
    verdictText(verdict, scope.launchFolder),
    ...(verdict.plan ? [verdict.plan.outcome, ...(verdict.plan.remarks ?? [])] : []),
  ];
  const report = [...verdicts.flatMap(linesOf), ...remarks];
  if (passedOver) report.push(`Passed over ${count(passedOver, 'hint')}, where the text may be right.`);
  if (!report.length) report.push(`There is no ${chosen.code} finding.`);
  const sideEffects = verdicts.flatMap(({ plan }) => plan?.sideEffects ?? []);
  const result = await applyOrAsk(service, scope, { changes, sideEffects, report }, options);
  return { ...result, failed: result.failed || verdicts.some(({ plan }) => !plan) };
}
