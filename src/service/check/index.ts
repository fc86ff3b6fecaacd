// The command line's `check`: a repository's findings, their safe fixes and their baseline.
import { allKinds } from '../../analysis/findings/catalog';
import type { FindingKind } from '../../model/finding';
import type { Context } from '../context';
import { loadFeatures } from './request';

export { baseline } from './baseline';
export { chosenFixes } from './chosen-fixes';
export { type Report, report, type Reported } from './report';
export { type FixVerdict, judgeFixes, safeFixes, written } from './safe-fixes';
export type { CheckScope } from './scope';

export async function kinds(context: Context): Promise<FindingKind[]> {
  const all = allKinds(await loadFeatures(context));
  return all.map(({ code, grade, summary, help, fixes }) => ({ code, grade, summary, help, fixes }));
}
