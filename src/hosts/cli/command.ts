import type { parseArgs, ParseArgsConfig } from 'node:util';
import { printable } from '../../base/display';
import { Refusal } from '../../base/refusal';
import type { At } from '../../service/context';
import type { Asker } from '../../service/service';

export type OptionTable = NonNullable<ParseArgsConfig['options']>;

export type Options<Table extends OptionTable> = ReturnType<typeof parseArgs<{ options: Table }>>['values'];

export interface Invocation<Table extends OptionTable> {
  readonly service: Asker;
  /** From `--cwd`. */
  readonly at: At;
  readonly options: Options<Table>;
  readonly operands: readonly string[];
}

export interface CommandResult {
  /** Absent if there is nothing to print, not even a line break. Long output comes in parts of whole lines. */
  readonly output?: string | AsyncIterable<string>;
  /** A patch has to keep the line endings of its files. */
  readonly keepsCrlf?: boolean;
  readonly failed?: boolean;
}

export interface Command<Table extends OptionTable = OptionTable> {
  /** Its lines of `--help`: the form, then what it does. */
  readonly usage: readonly string[];
  /** Besides `--cwd`, `--help` and `--version`, which every command has. */
  readonly options: Table;
  readonly mostOperands: number;
  run(invocation: Invocation<Table>): Promise<CommandResult>;
}

/** In a line of `usage`, this stands for the assistants' ids. */
export const ASSISTANT_IDS = '{assistants}';

export class UsageError extends Error {}

/** A name that fits none of the candidates, or several. */
export class UnclearName extends Refusal {
  constructor(
    message: string,
    readonly candidates: readonly string[],
  ) {
    super(message);
  }
}

export function oneOf<Choice extends string>(option: string, choices: readonly Choice[], given = ''): Choice {
  const choice = choices.find((it) => it === given);
  if (!choice) throw new UsageError(`--${option} takes one of ${choices.join(', ')}.`);
  return choice;
}

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

export const asLines = (lines: readonly string[]): string => lines.map(printable).join('\n');
