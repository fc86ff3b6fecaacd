// Finds the script that a hook starts with. A later command may run only where an earlier one found it, so none counts.
import { readLeadingWords } from '../../../../formats/shell';

interface HookScript {
  /** From the project's folder, or absolute. */
  readonly path: string;
  /** Without an interpreter, so that it needs the execute bit. */
  readonly isRunDirectly: boolean;
}

const LONGEST_COMMAND = 2000;

const PROJECT_FOLDER = /^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR(?::-[^}]*)?\})(?=\/|$)/;
/** Only the shell knows what such a word stands for. */
const EXPANDS = /[$`*?[{\\%]|^~/;

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|node|bun|deno|tsx|python[\d.]*|uv|ruby|perl|php|pwsh|powershell)$/;
const LEADS_ON = /^(?:run|npx|env|exec)$/;
/** After these, the next word is code or a module, or the script is looked for elsewhere. */
const NO_SCRIPT_FOLLOWS = /^(?:-[a-z]*[cm]|-[epr]|-Command|--(?:eval|print|import|require|cwd|directory)(?:=.*)?)$/;
const SCRIPT_NAME = /\.(?:(?:ba|z)?sh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;

async function firstWords(command: string): Promise<string[]> {
  const [first = [], second = []] = await readLeadingWords(command);
  const staysInProject = first[0] === 'cd' && first[1]?.replace(PROJECT_FOLDER, '.') === '.';
  return staysInProject ? second : first;
}

const isInterpreter = (word: string): boolean => INTERPRETER.test(word.slice(word.lastIndexOf('/') + 1));

function scriptAmong(words: readonly string[]): HookScript | undefined {
  const at = words.findIndex((word) => !isInterpreter(word) && !LEADS_ON.test(word) && !word.startsWith('-'));
  const path = words[at]?.replace(PROJECT_FOLDER, '.');
  if (!path || EXPANDS.test(path)) return undefined;
  const before = words.slice(0, at);
  if (!before.length) return path.includes('/') ? { path, isRunDirectly: true } : undefined;
  const isScript = before.some(isInterpreter) && !before.some((word) => NO_SCRIPT_FOLLOWS.test(word));
  return isScript && SCRIPT_NAME.test(path) ? { path, isRunDirectly: false } : undefined;
}

export async function findScript(handler: Readonly<Record<string, unknown>>): Promise<HookScript | undefined> {
  const { type, command, args, shell } = handler;
  if (type !== 'command' || typeof command !== 'string' || command.length > LONGEST_COMMAND) return undefined;
  if (Array.isArray(args)) return scriptAmong([command, ...args.map(String)]);
  // In a Windows path, a shell would take each backslash for an escape.
  return shell === 'powershell' || /\\\w/.test(command) ? undefined : scriptAmong(await firstWords(command));
}
