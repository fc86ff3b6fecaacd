// The keys to probe, and their types, from the `Settings` interface that the Agent SDK publishes.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { install } from '../recorder/programs.mjs';

const SDK = { packageName: '@anthropic-ai/claude-agent-sdk' };

const KEYWORDS = {
  [ts.SyntaxKind.StringKeyword]: { string: {} },
  [ts.SyntaxKind.NumberKeyword]: { number: {} },
  [ts.SyntaxKind.BooleanKeyword]: { boolean: {} },
};

/** The settings reference has these keys, and the SDK's types do not. */
const UNDECLARED = {
  awaySummaryEnabled: { boolean: {} },
  axScreenReader: { boolean: {} },
  browserExternalPageTools: { string: {} },
  disableBrowserExternalNavigation: { boolean: {} },
  disableMobileSimulatorTools: { boolean: {} },
  sshHostAllowlist: { list: { of: { string: {} } } },
};

function objectOf(members) {
  const properties = members.filter(ts.isPropertySignature);
  const rest = members.find(ts.isIndexSignatureDeclaration);
  return {
    keys: Object.fromEntries(properties.map(({ name, type }) => [name.text, typeOf(type)])),
    required: properties.filter(({ questionToken }) => !questionToken).map(({ name }) => name.text),
    rest: rest && rest.type.kind !== ts.SyntaxKind.UnknownKeyword ? typeOf(rest.type) : undefined,
  };
}

/** Objects that one key tells apart are variants. Of any others, the first is the one that is checked. */
function eitherObject(objects) {
  const tagOf = (object, key) => object.keys[key]?.string?.oneOf?.[0];
  const tag = Object.keys(objects[0].keys).find((key) => objects.every((object) => tagOf(object, key)));
  if (objects.length < 2 || !tag) return objects[0];
  return { tag, variants: Object.fromEntries(objects.map((object) => [tagOf(object, tag), object])) };
}

/** A credential's other keys are checked only when it is masked. */
function splitByMode(object) {
  const modes = object.keys.mode?.string?.oneOf;
  if (!modes?.includes('mask')) return object;
  return eitherObject(
    modes.map((mode) => ({ ...object, keys: { ...object.keys, mode: { string: { oneOf: [mode] } } } })),
  );
}

function unionOf(types) {
  const all = (kind) => types.flatMap((type) => type[kind] ?? []);
  const union = Object.assign({}, ...types);
  if (union.object) union.object = eitherObject(all('object'));
  if (union.string) union.string = { oneOf: all('string').flatMap(({ oneOf = [] }) => oneOf) };
  return union;
}

const declarationOf = (file, wanted) => file.statements.find(({ name }) => name?.text === wanted);

function typeOf(node) {
  const alias =
    node.getSourceFile() && ts.isTypeReferenceNode(node) && declarationOf(node.getSourceFile(), node.typeName.text);
  if (alias) return typeOf(alias.type);
  if (ts.isParenthesizedTypeNode(node)) return typeOf(node.type);
  if (ts.isUnionTypeNode(node)) return unionOf(node.types.map(typeOf));
  if (ts.isArrayTypeNode(node)) return { list: { of: typeOf(node.elementType) } };
  if (ts.isTupleTypeNode(node)) return { list: { of: typeOf(node.elements[0]) } };
  if (ts.isTypeLiteralNode(node)) return { object: splitByMode(objectOf(node.members)) };
  if (node.literal && ts.isStringLiteral(node.literal)) return { string: { oneOf: [node.literal.text] } };
  return KEYWORDS[node.kind] ?? {};
}

/** The SDK's releases share their last number with Claude Code's. */
function declarationsFor({ folder, version }) {
  const file = path.join(folder, 'node_modules', SDK.packageName, 'sdk.d.ts');
  if (!fs.existsSync(file)) install(SDK, `0.3.${version.split('.').at(-1)}`, folder);
  return fs.readFileSync(file, 'utf8');
}

/** A type has an entry for each kind of JSON value that it allows: `boolean`, `number`, `string`, `list`, `object`. */
export function declaredIn(claude) {
  const declarations = declarationsFor(claude);
  const file = ts.createSourceFile('sdk.d.ts', declarations, ts.ScriptTarget.Latest);
  const settings = objectOf(declarationOf(file, 'Settings').members);
  // Events are checked each in its own way, and unknown ones not at all.
  const events = /HOOK_EVENTS: readonly \[(.*)\]/.exec(declarations)[1].match(/\w+/g);
  const groups = settings.keys.hooks.object.rest;
  settings.keys.hooks = { object: { keys: Object.fromEntries(events.map((event) => [event, groups])), required: [] } };
  return { object: { ...settings, keys: { ...UNDECLARED, ...settings.keys } } };
}

/** The type of `Manifest` or `Catalog`, which the SDK does not publish. */
export function declaredForPlugins(name) {
  const declarations = fs.readFileSync(new URL('plugin-types.txt', import.meta.url), 'utf8');
  const file = ts.createSourceFile('plugin-types.ts', declarations, ts.ScriptTarget.Latest, true);
  return { object: objectOf(declarationOf(file, name).members) };
}
