// The files that a shell command certainly reads or changes.
import type { Paths } from '../../../base/paths';
import type { ShellCommand, ShellReader, ShellWord } from '../../../formats/shell';

interface Program {
  /** The options that take the next word as their value. */
  readonly valued?: RegExp;
  /** The options that give the script or pattern, which is otherwise the first operand. */
  readonly scripted?: RegExp;
  /** With one of these it shows no text of its files, or takes words in a way that we do not follow. */
  readonly unclear?: RegExp;
}

const PART_OF_FILE: Program = { valued: /^(?:-[nc]|--lines|--bytes)$/ };

const PROGRAMS: Readonly<Record<string, Program>> = {
  cat: {},
  tac: {},
  tee: {},
  nl: { valued: /^-[bnsvw]$/ },
  head: PART_OF_FILE,
  tail: PART_OF_FILE,
  sed: { valued: /^-\w*[ef]$/, scripted: /^-[nrE]*[ef]/ },
  perl: { valued: /^-\w*e$/, unclear: /^-[cMI]/ },
  awk: { valued: /^-[Fvf]$/, scripted: /^-f/ },
  grep: { valued: /^-\w*[efmABC]$/, scripted: /^-\w*[ef]$/, unclear: /^-[a-zA-Z]*[lLcqdD]/ },
  rg: { valued: /^-\w*[efmgtTABC]$/, scripted: /^-\w*[ef]$/, unclear: /^-[a-zA-Z]*[lcqr]/ },
};

/** Such as `--include x`: the next word may be its value. */
const isUnknownLongOption = (word: string, { valued }: Program): boolean =>
  /^--./.test(word) && !valued?.test(word) && !/^--(?:in-place|quiet|number|line-number|color=)/.test(word);

function fileOperands(args: readonly ShellWord[], program: Program): ShellWord[] {
  const operands: ShellWord[] = [];
  let awaitsScript = !!program.scripted;
  let awaitsValue = false;
  for (const word of args) {
    const { value } = word;
    if (awaitsValue) awaitsValue = false;
    else if (!value.startsWith('-')) operands.push(word);
    else if (program.unclear?.test(value) || isUnknownLongOption(value, program)) return [];
    else {
      awaitsValue = !!program.valued?.test(value);
      if (program.scripted?.test(value)) awaitsScript = false;
    }
  }
  // The empty word is the suffix in `sed -i ''`, as macOS wants it.
  return operands.filter(({ value }) => value).slice(awaitsScript ? 1 : 0);
}

/** `git show HEAD:./a.ts`. Without the `./`, the path starts at the top of the repository. */
function filesShownByGit([action, ...args]: readonly ShellWord[], top: string): ShellWord[] {
  return (action?.value === 'show' ? args : []).flatMap((word) => {
    const path = /^[^-:][^:]*:(.+)$/.exec(word.value)?.[1];
    return path ? [{ ...word, value: /^\.\.?\//.test(path) ? path : `${top}/${path}` }] : [];
  });
}

function namedFiles({ words: [program, ...args], inputs, outputs }: ShellCommand, top: string): ShellWord[] {
  const name = program?.value ?? '';
  if (name === 'git') return [...filesShownByGit(args, top), ...outputs];
  const isScriptRun = name === 'perl' && !args.some(({ value }) => /^-[a-z]*[pn]/.test(value));
  const known = Object.hasOwn(PROGRAMS, name) && !isScriptRun ? PROGRAMS[name] : undefined;
  return known ? [...fileOperands(args, known), ...inputs, ...outputs] : [...outputs];
}

/** Absolute. A variable, a wildcard, a branch or a `cd` to who knows where gives nothing. */
function filesTouchedBy(commands: readonly ShellCommand[], paths: Paths, folder: string, top: string): string[] {
  const mayHaveMoved = commands.some(
    ({ words, isCertain }) => !isCertain && /^(?:cd|pushd)$/.test(words[0]?.value ?? ''),
  );
  return commands
    .filter(({ isCertain }) => isCertain)
    .flatMap((command) =>
      namedFiles(command, top).flatMap(({ value, isLiteral }) => {
        const steps = paths.isAbsolute(value) ? [value] : [...(mayHaveMoved ? [undefined] : command.folders), value];
        const known = steps.flatMap((step) => (step && !step.startsWith('~') ? [paths.fromPosixForm(step)] : []));
        return isLiteral && known.length === steps.length ? [paths.resolve(folder, ...known)] : [];
      }),
    );
}

/** `folder` is where the command started. */
export type FindShellFiles = (command: string, folder: string) => string[];

/** `top` is that of the repository. */
export function shellFileFinder(readShell: ShellReader, paths: Paths, top: string): FindShellFiles {
  return (command, folder) => filesTouchedBy(readShell(command) ?? [], paths, folder, top);
}
