import { fix, type Fix, type Occurrence, where } from '../../../analysis/findings/finding';
import type { CopilotInstruction } from '../../../assistants/copilot/inventory';
import { findScopeMistake } from '../../../assistants/copilot/scope-mistakes';
import type { CopilotCheck } from './check';

function checkFile({ source: { path }, file: { document, scopeKey } }: CopilotInstruction): Occurrence[] {
  const mistake = document && scopeKey === 'applyTo' && findScopeMistake(document, scopeKey);
  if (!mistake) return [];
  const { why, span, repair } = mistake;
  const outcome = document.patterns.length ? 'misses some of these patterns' : 'never attaches this file';
  const fixes = (): Fix[] => (repair ? fix('mend-apply-to', 'Mend applyTo', path, document.source, [repair]) : []);
  return [{ ...where(path, document, span), message: `Copilot ${outcome}: ${why}.`, fixes }];
}

export const applyToNeverApplies: CopilotCheck = {
  code: 'apply-to-never-applies',
  grade: 'warning',
  needsOnlyItsFile: true,
  summary: 'VS Code does not read the `applyTo` of an instructions file.',
  help: '`applyTo` must be one string with commas between its patterns, as in `"src/**/*.ts, lib/**/*.ts"`. With a list, an unquoted `{a,b}/**`, or a byte order mark before the front matter, the file is never attached automatically.',
  fixes: [{ id: 'mend-apply-to', safe: false, summary: 'Writes it as one string, or removes what hides it.' }],
  find: ({ instructions }) => instructions.flatMap(checkFile),
};
