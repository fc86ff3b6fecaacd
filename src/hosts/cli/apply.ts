// Makes a judged change from the command line, or shows it, or asks as the editor would.
import { printableLines } from '../../base/display';
import type { FileChange } from '../../model/plan';
import type { At } from '../../service/context';
import type { Asker } from '../../service/service';
import { applyOnDisk } from '../files';
import { asLines, type CommandResult, type Options } from './command';

export const APPLY_OPTIONS = { 'dry-run': { type: 'boolean' }, yes: { type: 'boolean' } } as const;

export const APPLY_USAGE = [
  '--dry-run              Prints the change as a unified diff, and writes nothing',
  '--yes                  Agrees to what else it changes. Without this, that is a question, and exits 1',
];

export type ApplyOptions = Options<typeof APPLY_OPTIONS>;

export interface JudgedChange {
  readonly changes: readonly FileChange[];
  readonly sideEffects: readonly string[];
  /** What the change does, a line each. */
  readonly report: readonly string[];
}

const sayAside = (lines: readonly string[]): void => void process.stderr.write(`${asLines(lines)}\n`);

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

async function printPatch(service: Asker, at: At, changes: readonly FileChange[]): Promise<CommandResult> {
  const { patch, isInexact } = await service.ask('preview/patch', { ...at, changes });
  const hasControlCharacters = printableLines(patch) !== patch.replaceAll('\r\n', '\n');
  if (isInexact || hasControlCharacters)
    sayAside(['Keys or bytes that are not text are hidden in this diff, so git cannot apply it.']);
  return { output: patch.slice(0, -1) || undefined, keepsCrlf: true };
}

export async function applyOrAsk(
  service: Asker,
  at: At,
  { changes, sideEffects, report }: JudgedChange,
  { 'dry-run': isDryRun, yes }: ApplyOptions,
): Promise<CommandResult> {
  const isAgreed = yes || !sideEffects.length;
  const alsoChanged = sideEffects.length ? ['This changes more than you asked for:', ...indented(sideEffects)] : [];
  if (isAgreed && !isDryRun) {
    await applyOnDisk(changes);
    return { output: asLines([...report, ...alsoChanged]) };
  }
  const question = isAgreed ? [] : ['Apply anyway? Then add --yes.'];
  sayAside(['Nothing was written. The result would be:', ...indented(report), ...alsoChanged, ...question]);
  return { ...(isDryRun && (await printPatch(service, at, changes))), failed: !isAgreed };
}
