// The values that void a manifest. `npm run probe-plugins` writes its shape; the rules here are those that no shape can hold.
import { isRecord, valueAt } from '../../../../base/collections';
import type { Shape } from '../../settings/settings-shape';
import { findMisfits, type WrongValue } from '../../settings/wrong-values';
import { type JsonValue, valuesOf } from './json-file';
import { firstVoiding, notAnObject, type Problem, problemAt } from './problem';

/** The shape knows only a command that is given as text. */
const lacksContent = ({ keys, flaw }: WrongValue): boolean => keys[0] === 'commands' && flaw.kind === 'missing-key';

function commandProblem(command: JsonValue): Problem | undefined {
  const [source, content] = ['source', 'content'].map((key) => valueAt(command.value, key));
  if (!source === !content) return problemAt(command, 'a command must have either "source" or "content"');
  const isSound = source === undefined || (typeof source === 'string' && source.startsWith('./'));
  return isSound
    ? undefined
    : problemAt(command.at('source'), `a command's "source" must be a path that starts with ./`);
}

function choicesProblem(option: JsonValue): Problem | undefined {
  if (!isRecord(option.value) || option.value.options === undefined) return undefined;
  const { options, type, required, default: byDefault } = option.value;
  const problem = (words: string): Problem => problemAt(option.at('options'), words);
  if (type !== 'string' || !Array.isArray(options) || !options.length || options.some((it) => typeof it !== 'string'))
    return problem('"options" must be a list of strings, for a value of type "string"');
  const isSettled = byDefault === undefined ? required === true : options.includes(byDefault);
  return isSettled
    ? undefined
    : problem('a value with "options" must be required, or have one of them as its "default"');
}

function serverProblem(server: JsonValue): Problem | undefined {
  const languages = server.at('extensionToLanguage');
  return valuesOf(languages).length ? undefined : problemAt(languages, '"extensionToLanguage" must not be empty');
}

/** Of a manifest, or of a catalog's entry, which takes the same keys. */
export async function findManifestProblem(manifest: JsonValue): Promise<Problem | undefined> {
  if (!isRecord(manifest.value)) return notAnObject(manifest);
  const shapes = (await import('./manifest-shapes.generated.json')).default as readonly Shape[];
  const misfits = [...findMisfits(manifest.value, shapes)].filter((wrong) => !lacksContent(wrong));
  return (
    firstVoiding(manifest, misfits) ??
    [
      ...valuesOf(manifest.at('commands')).map(commandProblem),
      ...valuesOf(manifest.at('userConfig')).map(choicesProblem),
      ...valuesOf(manifest.at('lspServers')).map(serverProblem),
    ].find(Boolean)
  );
}
