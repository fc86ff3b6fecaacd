// Inside the sandbox: prints the shape of config.toml. Whatever a complaint leaves open is taken to be allowed.
// `place` makes a whole configuration out of the value that is being tried.
import { complaintAbout, isRefusedInProject, keysWrittenBack, stop } from './complaints.mjs';
import { readVocabulary } from './vocabulary.mjs';

const UNKNOWN = 'zz-unknown';
const BATCH = 400;
const WRONG_TYPE = /^invalid type/;
const NO_VARIANT = /^data did not match any variant/;
const NAMED_TYPE = /(?:expected (?:a boolean|[ui]\d+|usize|struct \w+)|untagged enum \w+)$/m;
const WRONG_VALUE = /^(invalid (type|value|length)|unknown (variant|field)|data did not match any variant)/;

const { words: vocabulary, fieldCounts } = readVocabulary('/opt/codex');
const shapesByType = new Map();

const under = (place, key) => (value) => place({ [key]: value });
const isAnything = (shape) => shape.any === true;

function sampleOf({ boolean, integer, string, array }) {
  if (string) return string.choices?.[0] ?? 'x';
  if (boolean) return true;
  if (integer) return 1;
  return array ? [] : {};
}

/** Those of `words` that Codex complains of with this value. Where it does not name the key, halving finds it. */
async function findRefused(complain, words, value) {
  const complaint = words.length ? await complain(Object.fromEntries(words.map((word) => [word, value]))) : '';
  if (!complaint) return [];
  if (words.length === 1) return words;
  const named = words.indexOf(/([\w-]+)`$/.exec(complaint)?.[1]);
  const middle = Math.floor(words.length / 2);
  const parts = named < 0 ? [words.slice(0, middle), words.slice(middle)] : [[words[named]], words.toSpliced(named, 1)];
  const refused = [];
  for (const part of parts) refused.push(...(await findRefused(complain, part, value)));
  return refused;
}

const inBatches = (words) =>
  Array.from({ length: Math.ceil(words.length / BATCH) }, (_, index) =>
    words.slice(index * BATCH, (index + 1) * BATCH),
  );

/** A key that Codex knows draws another complaint than an unknown key does. */
async function findKeys(place, complain, fieldCount = Infinity) {
  const keys = new Set();
  const writtenBack = await keysWrittenBack(place({}));
  for (const [words, value] of [writtenBack, vocabulary].flatMap((it) => [1.5, true].map((value) => [it, value]))) {
    const usual = await complain({ [UNKNOWN]: value });
    if (usual.includes(UNKNOWN) && WRONG_VALUE.test(usual)) return [];
    const complainOtherwise = (table) => complain(table).then((complaint) => (complaint === usual ? '' : complaint));
    for (const batch of inBatches(words.filter((word) => !keys.has(word)))) {
      if (keys.size >= fieldCount) break;
      for (const key of await findRefused(complainOtherwise, batch, value)) keys.add(key);
    }
  }
  return [...keys].sort();
}

/** Names that a table of free names treats otherwise, such as those of the built-in model providers. */
async function learnSpecialNames(complain, rest) {
  const [needed] = Object.keys(rest.table?.oneOf ?? {});
  const special = {};
  for (const batch of needed ? inBatches(vocabulary) : []) {
    for (const name of await findRefused(complain, batch, { [needed]: 'x' })) {
      special[name] = (await complain({ [name]: {} })) ? {} : { table: { keys: { [needed]: {} } } };
    }
  }
  return special;
}

/** The keys that have to be there, and for a table such as an MCP server's, the keys of which one has to. */
async function learnNeeds(complain, keys) {
  const least = {};
  let complaint = await complain(least);
  for (let key; keys[(key = /^missing field `(.+?)`/.exec(complaint)?.[1])] && !(key in least);) {
    least[key] = sampleOf(keys[key]);
    complaint = await complain(least);
  }
  if (Object.keys(least).length) return { required: Object.keys(least) };
  const oneOf = {};
  for (const key of complaint ? Object.keys(keys) : []) {
    const alone = { [key]: sampleOf(keys[key]) };
    if (await complain(alone)) continue;
    oneOf[key] = [];
    for (const [other, shape] of Object.entries(keys)) {
      const clash = await complain({ [other]: sampleOf(shape), ...alone });
      if (clash.startsWith(`${other} is not supported`)) oneOf[key].push(other);
    }
  }
  return Object.keys(oneOf).length ? { oneOf } : {};
}

async function learnTable(place, complain, struct) {
  // In a choice between several shapes, one wrong key cannot be told from a missing one.
  if (/^wanted exactly/.test(await complain({})) || WRONG_VALUE.test(await complain({}))) return {};
  const ofUnknown = await complain({ [UNKNOWN]: 1.5 });
  if (ofUnknown.startsWith('unknown variant')) return {};
  const isClosed = ofUnknown.startsWith('unknown field');
  if (!isClosed && NO_VARIANT.test(ofUnknown) && NO_VARIANT.test(await complain({ [UNKNOWN]: 'x' }))) {
    if (NO_VARIANT.test(await complain({ [UNKNOWN]: {} }))) return {};
  }
  const rest = isClosed ? {} : await learnShape(under(place, UNKNOWN));
  const listed = [...ofUnknown.split('\n')[0].matchAll(/`(.+?)`/g)].slice(1).map(([, key]) => key);
  const keys = await learnSpecialNames(complain, rest);
  for (const key of isClosed ? listed : await findKeys(place, complain, fieldCounts.get(struct))) {
    keys[key] = await learnShape(under(place, key));
  }
  return { keys, ...(!isAnything(rest) && { rest }), ...(await learnNeeds(complain, keys)) };
}

async function learnString(complain) {
  const complaint = await complain(UNKNOWN);
  if (WRONG_TYPE.test(complaint)) return undefined;
  const expected = /^unknown variant `.+?`, expected (.*)/.exec(complaint)?.[1];
  if (!expected) return {};
  const choices = [];
  for (const [, choice] of expected.matchAll(/`(.+?)`/g)) {
    const ofChoice = await complain(choice);
    if (!WRONG_VALUE.test(ofChoice) && !ofChoice.includes('no longer supported')) choices.push(choice);
  }
  return choices.length ? { choices } : {};
}

async function learnInteger(complain) {
  const isRefused = async (value) => WRONG_VALUE.test(await complain(value));
  if (await isRefused(1)) return (await complain(1)).startsWith('invalid value') ? {} : undefined;
  const range = {};
  if (await isRefused(-1)) range.least = (await isRefused(0)) ? 1 : 0;
  if ((await isRefused(65_536)) && !(await isRefused(65_535))) range.most = 65_535;
  return range;
}

async function learnArray(place, complain, takesTable) {
  const ofEmpty = await complain([]);
  if (WRONG_TYPE.test(ofEmpty)) return undefined;
  if (!takesTable && !WRONG_VALUE.test(ofEmpty)) return { items: await learnShape((item) => place([item])) };
  // A struct takes a list too, as its fields in order.
  for (const list of [[], ['x'], [{}]]) if (!WRONG_VALUE.test(await complain(list))) return {};
  return NO_VARIANT.test(ofEmpty) ? {} : undefined;
}

async function learnShape(place) {
  const complain = (value) => complaintAbout(place(value));
  const ofFloat = await complain(1.5);
  const type = NAMED_TYPE.exec(ofFloat)?.[0];
  if (shapesByType.has(type)) return shapesByType.get(type);
  const boolean = !WRONG_VALUE.test(await complain(true));
  const float = !WRONG_VALUE.test(ofFloat);
  if (float && boolean) return { any: true };
  const takesTable = !WRONG_TYPE.test(await complain({}));
  const struct = /expected struct (\w+)/.exec(ofFloat)?.[1];
  const shape = {
    boolean: boolean || undefined,
    float: float || undefined,
    integer: await learnInteger(complain),
    string: await learnString(complain),
    array: await learnArray(place, complain, takesTable),
    table: takesTable ? await learnTable(place, complain, struct) : undefined,
  };
  if (type) shapesByType.set(type, shape);
  return shape;
}

const table = await learnTable((config) => config, complaintAbout, 'ConfigToml');
const ignoredInProject = [];
for (const [key, { float, any }] of Object.entries(table.keys)) {
  if (!any && !(await isRefusedInProject({ [key]: float ? true : 1.5 }))) ignoredInProject.push(key);
}
stop();
console.log(JSON.stringify({ ignoredInProject, shape: { table } }));
