import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { printable, printableLines } from '../../base/display';
import { type Command, OPTIONS, type Outcome, UsageError } from './command';
import { HELP } from './help';

const COMMANDS: Readonly<Record<string, (() => Promise<{ command: Command }>) | undefined>> = {
  explain: () => import('./explain'),
  check: () => import('./check'),
  diff: () => import('./diff'),
  observed: () => import('./observed'),
};

async function run(args: string[]): Promise<Outcome> {
  const {
    values,
    positionals: [name, ...operands],
  } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return { output: HELP };
  if (values.version) return { output: version };
  const load = name && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!load)
    throw new UsageError(name ? `There is no command "${name}".` : 'Name a command: explain, check, diff or observed.');
  const { command } = await load();
  const stray = Object.keys(values).find((option) => !command.options.some((known) => known === option));
  if (stray) throw new UsageError(`${name} has no option --${stray}.`);
  if (operands.length > command.operands) throw new UsageError(`Too many arguments for ${name}.`);
  return command.run(values, operands[0]);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

run(process.argv.slice(2)).then(
  ({ output, failed }) => {
    process.stdout.write(`${printableLines(output)}\n`);
    process.exitCode = failed ? 1 : 0;
  },
  (error: Error) => {
    process.stderr.write(`memory-stack: ${printable(error.message)}\nSee memory-stack --help.\n`);
    process.exitCode = 2;
  },
);
