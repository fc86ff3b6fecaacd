// The one output style that loads, whole.
import { memoize } from '../../../base/cache';
import { isOn } from '../../../base/environment';
import { keyOf, textFieldOf } from '../../../formats/verbatim-document';
import type { Place } from '../../../model/stack';
import type { ClaudeLaunch } from '../launch';
import { bareMode } from '../memory/auto-memory';
import { type Setting, topSetting } from '../settings/layers';
import { lineAt } from '../words/places';
import { BUILT_IN_STYLES, DEFAULT_STYLE } from './built-in';
import {
  builtInDefinition,
  type Definition,
  type Examined,
  firstOfEachName,
  isDefinition,
  isUnlisted,
  joined,
  type Listing,
  withCause,
} from './definition';
import { definitionFolders, readNamedDefinitions } from './folders';
import { pluginDefinitions } from './plugins/parts';
import { enabledPlugins } from './plugins/plugins';
import { switchedOffCause } from './switches';

const FORCING_KEY = 'force-for-plugin';

async function examineAll(launch: ClaudeLaunch): Promise<Examined[]> {
  const folders = await definitionFolders(launch, 'output-styles');
  const own = await Promise.all(folders.map((folder) => readNamedDefinitions(launch, folder, 'output-style')));
  const ofPlugins = await pluginDefinitions(launch, await enabledPlugins(launch), 'output-style');
  return firstOfEachName([...own.flat(), ...ofPlugins].map((it) => withCause(it, switchedOffCause(launch, it))));
}

function forcedStyle(styles: readonly Definition[]): { style: Definition; place: Place } | undefined {
  const style = styles.find(({ plugin, document }) => plugin && isOn(textFieldOf(document, FORCING_KEY)));
  if (!style) return undefined;
  const { path, document } = style;
  return { style, place: { path, line: lineAt(document, keyOf(document, FORCING_KEY)?.span.start ?? 0) } };
}

/** For a setting that names none of the files. */
async function styleWithoutFile(name: string, { place, layer: { scope } }: Setting): Promise<Listing> {
  const kind = 'output-style';
  const tokens = BUILT_IN_STYLES.get(name);
  if (!tokens) {
    const cause = { kind: 'no-such-definition', place } as const;
    return { lines: [], unlisted: [{ kind, name, path: place.path, scope, cause }] };
  }
  const definition = await builtInDefinition({ kind, name, scope, path: `<built-in ${name} style>` });
  const text = `(The text of Claude Code's own ${name} style.)`;
  return { lines: [{ definition, text, tokens, reason: { kind: 'chosen', place } }], unlisted: [] };
}

async function resolveStyle(launch: ClaudeLaunch): Promise<Listing> {
  const all = await examineAll(launch);
  const styles = all.filter(isDefinition);
  const setting = topSetting(launch.layers, 'outputStyle');
  const name = typeof setting?.value === 'string' && setting.value ? setting.value : DEFAULT_STYLE;
  const forced = forcedStyle(styles);
  const chosen = forced?.style ?? styles.find((style) => style.name === name);
  const others = all.filter((it) => it !== chosen).map((it) => withCause(it, { kind: 'not-chosen' }));
  const ofOthers = { lines: [], unlisted: others.filter(isUnlisted) };
  if (chosen) {
    const place = forced?.place ?? setting?.place ?? { path: chosen.path, line: 1 };
    return {
      ...ofOthers,
      lines: [{ definition: chosen, text: chosen.document.text, reason: { kind: 'chosen', place } }],
    };
  }
  const isSettled = !setting || name === DEFAULT_STYLE || bareMode(launch) || all.some((it) => it.name === name);
  return isSettled ? ofOthers : joined([await styleWithoutFile(name, setting), ofOthers]);
}

export const loadOutputStyle = memoize(resolveStyle);
