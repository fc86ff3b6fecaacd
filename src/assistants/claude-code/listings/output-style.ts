// The one output style that loads, whole.
import { memoize } from '../../../base/cache';
import { isOn } from '../../../base/environment';
import { textFieldOf } from '../../../formats/verbatim-document';
import { placeAt } from '../../../model/stack';
import type { ClaudeLaunch } from '../launch';
import { bareMode } from '../memory/auto-memory';
import { type Setting, topSetting } from '../settings/layers';
import { BUILT_IN_STYLES, DEFAULT_STYLE } from './built-in';
import { isDefinition, type Listing, type Unlisted, wholeText } from './definition';
import { builtInDefinition } from './examine';
import { readOwnDefinitions } from './folders';
import { pluginDefinitions } from './plugins/parts';
import { withWinnersChosen } from './switches';
import { placeOfKey } from './words';

const FORCING_KEY = 'force-for-plugin';

/** For a setting that names none of the files. */
async function styleWithoutFile(name: string, setting: Setting, others: Unlisted[]): Promise<Listing> {
  const { place } = setting;
  const { scope } = setting.layer;
  const kind = 'output-style';
  const tokens = BUILT_IN_STYLES.get(name);
  if (!tokens) {
    const cause = { kind: 'no-such-definition', place } as const;
    return { lines: [], unlisted: [{ kind, name, path: place.path, scope, cause }, ...others] };
  }
  const definition = await builtInDefinition({ kind, name, scope, path: `<built-in ${name} style>` });
  const text = `(The text of Claude Code's own ${name} style.)`;
  return { lines: [{ definition, text, tokens, reason: { kind: 'chosen', place } }], unlisted: others };
}

export const loadOutputStyle = memoize(async (launch: ClaudeLaunch): Promise<Listing> => {
  const own = await readOwnDefinitions(launch, 'output-style');
  const all = withWinnersChosen(launch, [...own, ...(await pluginDefinitions(launch, 'output-style'))]);
  const styles = all.filter(isDefinition);
  const setting = topSetting(launch.layers, 'outputStyle');
  const name = typeof setting?.value === 'string' && setting.value ? setting.value : DEFAULT_STYLE;
  const forced = styles.find(({ plugin, document }) => plugin && isOn(textFieldOf(document, FORCING_KEY)));
  const chosen = forced ?? styles.find((style) => style.name === name);
  const others = all.filter((it) => it !== chosen);
  const unlisted = others.map((it): Unlisted => ({ ...it, cause: it.cause ?? { kind: 'not-chosen' } }));
  if (chosen) {
    const place = forced ? placeOfKey(forced, FORCING_KEY) : (setting?.place ?? placeAt(chosen.path));
    return { lines: [wholeText(chosen, { kind: 'chosen', place })], unlisted };
  }
  const isSettled = !setting || name === DEFAULT_STYLE || bareMode(launch) || all.some((it) => it.name === name);
  return isSettled ? { lines: [], unlisted } : styleWithoutFile(name, setting, unlisted);
});
