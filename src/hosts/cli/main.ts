import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { printable, printableLines } from '../../base/display';
import { Refusal } from '../../base/refusal';
import { Service } from '../../service/service';
import { type Command, type CommandResult, UnclearName, UsageError } from './command';
import { helpFor } from './help';
import { writeOutput } from './output';
import { withProgress } from './progress';

const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ['explain', () => import('./explain')],
  ['check', () => import('./check')],
  ['diff', () => import('./diff')],
  ['observed', () => import('./observed')],
  ['cost', () => import('./cost')],
  ['move', () => import('./move')],
  ['search', () => import('./search')],
  ['hook', () => import('./hook')],
  ['lsp', () => import('./lsp')],
]);

const COMMON_OPTIONS = {
  cwd: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

/** Options may come before the command's name, and their values may look like one. */
async function commandIn(args: string[]): Promise<Command | undefined> {
  for (const name of args) {
    const command = (await COMMANDS.get(name)?.())?.command;
    if (!command) continue;
    const options = { ...COMMON_OPTIONS, ...command.options };
    if (args[0] === name || parseArgs({ args, options, strict: false }).positionals[0] === name) return command;
  }
  return undefined;
}

async function allCommands(): Promise<Command[]> {
  const modules = await Promise.all([...COMMANDS.values()].map((load) => load()));
  return modules.map(({ command }) => command);
}

async function run(args: string[]): Promise<CommandResult> {
  const command = await commandIn(args);
  const options = { ...COMMON_OPTIONS, ...command?.options };
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const [name, ...operands] = positionals;
  const service = new Service({ withProgress });
  if (values.help) {
    const assistants = await service.ask('stack/supported', undefined);
    return { output: helpFor(command ? [command] : await allCommands(), assistants) };
  }
  if (values.version) return { output: version };
  if (!name) throw new UsageError(`Name a command: ${[...COMMANDS.keys()].join(', ')}.`);
  if (!command) throw new UsageError(`There is no command "${name}".`);
  const stray = tokens.find((token) => token.kind === 'option' && !Object.hasOwn(options, token.name));
  if (stray?.kind === 'option') throw new UsageError(`${name} has no option ${stray.rawName}.`);
  if (operands.length > command.mostOperands) throw new UsageError(`Too many arguments for ${name}.`);
  const checked = parseArgs({ args, options, allowPositionals: true }).values;
  const at = { launchFolder: resolve(checked.cwd ?? '.') };
  return command.run({ service, at, options: checked, operands });
}

async function finish({ output, keepsCrlf, failed }: CommandResult): Promise<void> {
  process.exitCode = failed ? 1 : 0;
  if (output === undefined) return;
  for await (const part of typeof output === 'string' ? [output] : output) {
    const text = `${part}\n`;
    const safe = keepsCrlf ? text.split('\r\n').map(printableLines).join('\r\n') : printableLines(text);
    if (!(await writeOutput(safe))) break;
  }
  // All is written, and letting Node.js wind down is a thirtieth of a cold start.
  process.exit();
}

function fail(error: Error): void {
  const hint = error instanceof Refusal ? '' : '\nSee memory-stack --help.';
  const candidates = error instanceof UnclearName ? error.candidates.map((it) => `\n  ${printable(it)}`) : [];
  process.stderr.write(`memory-stack: ${printable(error.message)}${candidates.join('')}${hint}\n`);
  process.exitCode = 2;
}

run(process.argv.slice(2)).then(finish).catch(fail);
