// The scripts of package.json and composer.json, and the targets of a Makefile, a justfile, a Taskfile and mise.toml.
import { asRecord, isRecord, valueAt } from '../base/collections';
import { MAX_FILE_BYTES } from '../base/limits';
import { withLineEnding, withoutBom } from '../base/text';
import type { Reader } from '../workspace/disk';
import { parseJson } from './json';

export type ScriptFileKind = 'package' | 'composer' | 'make' | 'just' | 'task' | 'mise';

export interface Scripts {
  /** From each name to what it runs. */
  readonly bodies: ReadonlyMap<string, string>;
  /** It includes other files or makes names up, so it may have more than these. */
  readonly isOpen: boolean;
  /** It has a rule for all other names, which mostly hands them to another runner. */
  readonly passesOn?: boolean;
  readonly packageName?: string;
  readonly dependencies?: readonly string[];
}

const entriesOf = (value: unknown): [string, unknown][] => Object.entries(asRecord(value));

function readManifest(source: string): Scripts | undefined {
  const manifest = parseJson(source);
  if (!isRecord(manifest)) return undefined;
  const { name, scripts, dependencies, devDependencies, bin } = manifest;
  return {
    bodies: new Map(entriesOf(scripts).map(([key, body]) => [key, String(body)])),
    isOpen: false,
    packageName: typeof name === 'string' ? name : undefined,
    dependencies: [dependencies, devDependencies, bin].flatMap(entriesOf).map(([key]) => key),
  };
}

/** `rule` captures the names, then the indented lines under them. */
function bodiesBy(rule: RegExp, source: string): Map<string, string> {
  const named = [...source.matchAll(rule)].flatMap(([, names = '', body = '']) =>
    names.split(/\s+/).map((name) => [name, body.trim()] as const),
  );
  return new Map(named);
}

const MAKE_RULE = /^ {0,8}([^\s#:=][^\n#:=]{0,2000}):(?!:?=).*((?:\n\t.*){0,200})/gm;
/** A file of variables, such as `.env`, or a compiler's list of headers brings no target. */
const MAKE_IS_OPEN = /^ *[-s]?include\s+(?!\S*\.(env\S*|d\)?)$)|^[\w-]*\$[({][^\n:=]{0,200}:(?!:?=)|\$\(eval /m;

function readMakefile(source: string): Scripts {
  const bodies = bodiesBy(MAKE_RULE, source.replaceAll('\\\n', ' '));
  const hasPatternRule = [...bodies.keys()].some((name) => name !== '%' && /^[\w-]*%[\w-]*$/.test(name));
  const passesOn = bodies.has('%') || bodies.has('.DEFAULT');
  return { bodies, passesOn, isOpen: hasPatternRule || MAKE_IS_OPEN.test(source) };
}

const JUST_RECIPE = /^(?:alias +|mod\?? +|@)?([\w-]{1,200})(?=[ :\n]).*((?:\n[ \t].*){0,200})/gm;

const readJustfile = (source: string): Scripts => ({
  bodies: bodiesBy(JUST_RECIPE, source),
  isOpen: /^(import|mod|set fallback)\b/m.test(source),
});

/** By name and by alias. Task and mise have keys of their own for the same things. */
function bodiesOfTasks(tasks: unknown): Map<string, string> {
  const textsAt = (task: unknown, ...keys: string[]): string[] =>
    keys.flatMap((key) => valueAt(task, key)).filter((it) => typeof it === 'string');
  const named = entriesOf(tasks).flatMap(([name, task]) => {
    const body = textsAt(isRecord(task) ? task : { run: task }, 'cmds', 'cmd', 'run').join('\n');
    return [name, ...textsAt(task, 'aliases', 'alias')].map((it) => [it, body] as const);
  });
  return new Map(named);
}

async function readTaskfile(source: string): Promise<Scripts | undefined> {
  const { readFields } = await import('./fields');
  // As front matter, it is read within our limits. A `---` would end that.
  const taskfile = readFields(`---\n${source.replace(/-{3,}/g, '')}\n---\n`);
  if (!isRecord(taskfile.tasks)) return undefined;
  const bodies = bodiesOfTasks(taskfile.tasks);
  return { bodies, isOpen: !!taskfile.includes || [...bodies.keys()].some((name) => name.includes('*')) };
}

async function readMiseFile(source: string): Promise<Scripts | undefined> {
  const { values, error } = (await import('./toml')).parseToml(source);
  return error ? undefined : { bodies: bodiesOfTasks(values.tasks), isOpen: !!values.task_config };
}

interface ScriptFile {
  /** The names that the runner looks for. */
  readonly name: RegExp;
  /** Files that one of those may include. */
  readonly part?: RegExp;
  readonly noun: string;
  /** Undefined if the text does not parse. */
  readonly read: (source: string) => Promise<Scripts | undefined>;
  readonly reader: Reader<Scripts | undefined>;
}

function scriptFile(
  name: RegExp,
  noun: string,
  parse: (source: string) => Scripts | undefined | Promise<Scripts | undefined>,
  part?: RegExp,
): ScriptFile {
  const read: ScriptFile['read'] = async (source) => await parse(withLineEnding(withoutBom(source), '\n'));
  return { name, part, noun, read, reader: { maxBytes: MAX_FILE_BYTES, parse: ({ source }) => read(source) } };
}

export const SCRIPT_FILES: Readonly<Record<ScriptFileKind, ScriptFile>> = {
  package: scriptFile(/^package\.json$/, 'script', readManifest),
  composer: scriptFile(/^composer\.json$/, 'script', readManifest),
  make: scriptFile(/^(GNUm|[Mm])akefile$/, 'target', readMakefile, /\.(mk|make?)$|^Makefile\./),
  just: scriptFile(/^\.?justfile$/i, 'recipe', readJustfile, /\.just$/),
  task: scriptFile(/^taskfile(\.dist)?\.ya?ml$/i, 'task', readTaskfile),
  mise: scriptFile(/^\.?mise\.toml$/, 'task', readMiseFile, /^\.?mise\..+\.toml$/),
};
