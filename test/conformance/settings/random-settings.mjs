// Random settings files: a few keys of the declared types, with a mistake here and there.
import { sampleOf } from './samples.mjs';

const MISTAKES = [null, true, false, 0, 1, -2, 2.5, 70_000, '', 'x', 'true', 'a b', '/x', [], ['x'], [1], {}, { x: 1 }];
const STRINGS = ['x', 'Bash(ls:*)', './docs', '~/x', '*.claude.invalid', 'MY_TOKEN', 'a@b', 'two words', '(x)'];
const NUMBERS = [0, 1, 3, 0.25, 30, 8080, 200_000];
/** These hold most of the keys, and most of the mistakes that people make. */
const DEEP_KEYS = ['hooks', 'sandbox', 'permissions', 'extraKnownMarketplaces', 'strictKnownMarketplaces'];
const GUARD_EVENT = 'PreToolUse';

export function randomSettings(declared, seed) {
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const some = (make) => Array.from({ length: pick([1, 1, 2, 3]) }, make);

  function objectOf(object) {
    if (object.variants) return objectOf(pick(Object.values(object.variants)));
    if (object.rest) return Object.fromEntries(some(() => [pick(['a', 'b@c', 'D_E']), valueOf(object.rest)]));
    const optional =
      GUARD_EVENT in object.keys ? [GUARD_EVENT, pick(Object.keys(object.keys))] : Object.keys(object.keys);
    const keys = [...object.required.filter(() => random() > 0.03), ...some(() => pick(optional) ?? 'x')];
    if (random() < 0.03) keys.push('unknownKey');
    return Object.fromEntries(keys.map((key) => [key, valueOf(object.keys[key] ?? {}, key)]));
  }

  function valueOf(type, key) {
    const kind = pick(Object.keys(type));
    if (!kind || random() < 0.07) return pick(MISTAKES);
    if (kind === 'object') return objectOf(type.object);
    if (kind === 'list') return some(() => valueOf(type.list.of, key));
    if (kind !== 'string') return pick(kind === 'number' ? NUMBERS : [true, false]);
    return pick(type.string.oneOf ?? []) ?? (random() < 0.7 ? sampleOf(type, key) : pick(STRINGS));
  }

  const { keys } = declared.object;
  return () => {
    const names = [pick(DEEP_KEYS), ...some(() => pick(Object.keys(keys)))].filter(() => random() < 0.7);
    return Object.fromEntries(names.map((name) => [name, valueOf(keys[name], name)]));
  };
}
