// Finds out by trial what Claude Code accepts at a spot, and what it does with the rest.
// The result is a `Shape` of src/assistants/claude-code/settings/settings-shape.ts, not yet flattened.
import { isDeepStrictEqual } from 'node:util';
import { numberLimit, stringLimit } from './limits.mjs';
import { ALIASES, leastObject, NUMBERS, ODD_STRINGS, sampleOf, STRINGS, TABLES } from './samples.mjs';
import { KEPT, VOIDS } from './spot.mjs';

const UNKNOWN_KEY = 'zz';

const mapValues = async (object, work) =>
  Object.fromEntries(await Promise.all(Object.entries(object).map(async ([key, it]) => [key, await work(it, key)])));

function commonest(items) {
  const countOf = (item) => items.filter((other) => isDeepStrictEqual(item, other)).length;
  return items.toSorted((a, b) => countOf(b) - countOf(a))[0];
}

async function stringsToTry(declared, spot) {
  const few = ['zz', 'false'];
  if (!declared && !(await spot.keeps('zz'))) return few;
  const oneOf = declared?.oneOf ?? [];
  if (oneOf.length) return [...new Set([...oneOf, ...ALIASES, ...few, ''])];
  const takesAnything = (await Promise.all(ODD_STRINGS.map((text) => spot.keeps(text)))).every(Boolean);
  return takesAnything ? few : STRINGS;
}

/** A few values of each kind, and many of the declared kinds. */
async function valuesToTry(type, spot) {
  const { string, number, list, object } = type;
  return {
    null: [null],
    boolean: [true, false],
    number: number ? NUMBERS : [7],
    string: await stringsToTry(string, spot),
    list: list ? [sampleOf({ list }, spot.key), []] : [[]],
    object: [object ? leastObject(object, spot.key) : {}],
  };
}

/** Some keys put one safe value in place of any that is wrong. */
async function fallbackAt(spot) {
  const [first, second] = await Promise.all([spot.try(7.5), spot.try(-3.5)]);
  const isReplaced = first.outcome === KEPT && isDeepStrictEqual(first.kept, second.kept);
  return isReplaced ? first.kept : undefined;
}

async function outcomesAt(type, spot) {
  const fallback = await fallbackAt(spot);
  const tried = await mapValues(await valuesToTry(type, spot), (values) =>
    Promise.all(values.map((it) => spot.try(it))),
  );
  // Where even the declared values are dropped, the key has no effect in this file, and a drop says nothing.
  const hasEffect = Object.keys(type).some((kind) => tried[kind].some(({ outcome }) => outcome === KEPT));
  const outcomeOf = ({ value, outcome, kept }, kind) => {
    const isReplaced = fallback !== undefined && isDeepStrictEqual(kept, fallback) && !isDeepStrictEqual(kept, value);
    if (isReplaced && !(type[kind] && typeof value === 'object')) return { use: fallback };
    return hasEffect || outcome === VOIDS ? outcome : KEPT;
  };
  return mapValues(tried, (trials, kind) => trials.map((it) => ({ value: it.value, outcome: outcomeOf(it, kind) })));
}

/** Claude Code removes what is left empty, so without a valid neighbour it would seem to drop more than it does. */
async function spotWithNeighbour(object, key, spot) {
  const least = leastObject(object);
  if (!object.required.length && key !== Object.keys(least)[0]) delete least.serverName;
  const isFlag = (name) => Number(Boolean(object.keys[name].boolean));
  const others = Object.keys(object.keys).filter((name) => name !== key && !object.required.length);
  for (const other of others.sort((a, b) => isFlag(b) - isFlag(a)).slice(0, 2)) {
    const neighbour = { [other]: sampleOf(object.keys[other], other) };
    const { kept } = await spot.try({ ...neighbour, [key]: sampleOf(object.keys[key], key) });
    if (kept?.[other] !== undefined && kept[key] !== undefined) return spot.inside(neighbour, key);
  }
  return spot.inside(least, key);
}

async function learnVariants({ tag, variants }, spot) {
  const learnt = await mapValues(variants, (variant) => learnObject(variant, spot));
  const { keys, required } = Object.values(learnt)[0];
  const shapeOfTag = keys[tag] && {
    ...keys[tag],
    accepts: { ...keys[tag].accepts, string: { oneOf: Object.keys(variants) } },
  };
  const common = { keys: { [tag]: shapeOfTag }, required: { [tag]: required[tag] } };
  for (const variant of Object.values(learnt)) variant.keys[tag] = variant.required[tag] = undefined;
  const untagged = common.required[tag] === undefined ? Object.keys(variants)[0] : undefined;
  return { ...common, tag, untagged, variants: learnt };
}

/** What the keys of a table have to be like. */
async function learnNames(rest, spot) {
  const areKept = await Promise.all(STRINGS.map((name) => spot.keeps({ [name]: sampleOf(rest) })));
  const [accepted, refused] = [true, false].map((wanted) => STRINGS.filter((_, index) => areKept[index] === wanted));
  return stringLimit(accepted, refused);
}

async function learnObject(object, spot) {
  if (object.variants) return learnVariants(object, spot);
  const least = leastObject(object, spot.key);
  const { outcome: usual } = await spot.try(least);
  if (usual === VOIDS) console.warn(`No valid sample, so not probed: ${spot.path.join('.')} ${JSON.stringify(least)}`);
  if (usual === VOIDS) return { keys: {}, required: {} };
  const unusual = async (change) => {
    const { outcome } = await spot.try({ ...least, ...change });
    return outcome === usual ? undefined : outcome;
  };
  const { rest } = object;
  const { names = ['a@b', 'c@d'], isNameLimited } = TABLES[spot.key] ?? {};
  const [keys, required, shapeOfRest, outcome] = await Promise.all([
    mapValues(object.keys, async (type, key) => learn(type, await spotWithNeighbour(object, key, spot))),
    mapValues(object.required.length ? least : {}, (_, key) => unusual({ [key]: undefined })),
    rest && learn(rest, spot.inside({ [names[0]]: sampleOf(rest) }, names[1])),
    rest ? undefined : unusual({ [UNKNOWN_KEY]: 1 }),
  ]);
  // An object that is left empty is removed too, which is no refusal of the key.
  const isRefused = outcome === VOIDS || (outcome !== undefined && object.required.length > 0);
  const ifUnknownKey = isRefused ? { known: Object.keys(keys), outcome } : undefined;
  const nameLimit = isNameLimited ? await learnNames(rest, spot) : undefined;
  return { keys, required, rest: shapeOfRest, names: nameLimit, ifUnknownKey };
}

async function learnList({ of }, refused, spot) {
  const nonEmpty = refused.some((list) => !list.length) || undefined;
  const sample = sampleOf(of, spot.key);
  const mayRepeat = (await spot.try([sample, sample])).outcome !== VOIDS;
  return { of: await learn(of, mayRepeat ? spot.inside([sample], 1) : spot.inside([], 0)), nonEmpty };
}

/** What a value of an accepted kind has to be like. */
function limitOf(kind, type, trials, spot) {
  const accepted = trials.filter(({ outcome }) => outcome === KEPT).map(({ value }) => value);
  const refused = trials.filter(({ outcome }) => outcome !== KEPT).map(({ value }) => value);
  if (kind === 'object' && type.object) return learnObject(type.object, spot);
  if (kind === 'list' && type.list) return learnList(type.list, refused, spot);
  if (!refused.length) return {};
  if (kind === 'number') return numberLimit(accepted, refused, (number) => spot.keeps(number));
  const isChoice = refused.includes('zz') && Boolean(!type.string || type.string.oneOf?.length);
  return kind === 'string' ? stringLimit(accepted, refused, isChoice) : { only: accepted[0] };
}

async function shapeFrom(trialsByKind, type, spot) {
  const accepts = await mapValues(trialsByKind, (trials, kind) =>
    trials.some(({ outcome }) => outcome === KEPT) ? limitOf(kind, type, trials, spot) : undefined,
  );
  const outcomes = await mapValues(trialsByKind, (trials) =>
    commonest(trials.map(({ outcome }) => outcome).filter((outcome) => outcome !== KEPT)),
  );
  if (!Object.values(accepts).some(Boolean)) return console.warn(`Nothing is accepted at ${spot.path.join('.')}`);
  const ifWrong = commonest(Object.values(outcomes).filter((outcome) => outcome !== undefined));
  const exceptions = Object.entries(outcomes).filter(([, it]) => it !== undefined && !isDeepStrictEqual(it, ifWrong));
  return { accepts, meant: Object.keys(type), ifWrong, ifWrongKind: Object.fromEntries(exceptions) };
}

/** The hook events share one type. Of those that fare alike on the surface, only the first is probed in depth. */
const eventShapes = new Map();

async function learn(type, spot) {
  const trialsByKind = await outcomesAt(type, spot);
  if (spot.path.length !== 2 || spot.path[0] !== 'hooks' || spot.key === 'hooks')
    return shapeFrom(trialsByKind, type, spot);
  const surface = JSON.stringify(trialsByKind);
  if (!eventShapes.has(surface)) eventShapes.set(surface, shapeFrom(trialsByKind, type, spot));
  return eventShapes.get(surface);
}

export async function learnFile({ object }, root) {
  eventShapes.clear();
  return { accepts: { object: await learnObject(object, root) } };
}
