// The subagents that Codex offers: those under `[agents]`, and the files of the `agents` folder beside a config.toml.
import { valueAt } from '../../../base/collections';
import type { Scope } from '../../../model/stack';
import { walkFolder } from '../../../workspace/folder-walk';
import type { CodexConfig, ConfigFolder } from '../configuration';
import { type Layer, pathIn, readLayer, type Setting, statementOf, topSetting } from '../layers';
import { CONFIG_TOML, KEYS } from '../names';
import { type Definition, type DefinitionCause, flaw } from './definition';

interface Subagent extends Definition {
  readonly description?: string;
  /** What its own file fixes, which its line mentions. */
  readonly values?: Record<string, unknown>;
}

const OWN_KEYS = ['name', 'description', 'nickname_candidates'];

function textAt(values: unknown, key: string): string | undefined {
  const value = valueAt(values, key);
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** Beside its own keys, the file takes those of config.toml, and no others. */
async function causeInFile(layer: Layer, isDeclared: boolean): Promise<DefinitionCause | undefined> {
  const { toml, fault = 'missing' } = layer;
  if (!toml) return fault === 'not-utf-8' ? flaw('it is not UTF-8') : { kind: fault };
  if (toml.error) return flaw(`the TOML does not parse (${toml.error.message})`, toml.error.offset);
  const { findWrongValue, isKnownKey } = await import('../config-shape');
  const unknown = Object.keys(toml.values).find((key) => !OWN_KEYS.includes(key) && !isKnownKey(key));
  const wrong = unknown
    ? { keys: [unknown], problem: `Codex knows no key \`${unknown}\`` }
    : findWrongValue(toml.values);
  if (wrong) return flaw(wrong.problem, statementOf({ layer, keys: wrong.keys })?.keySpan.start);
  const missing = ['name', KEYS.developerInstructions].find((key) => !isDeclared && !textAt(toml.values, key));
  return missing ? flaw(`it has no \`${missing}\``) : undefined;
}

async function readSubagent(site: CodexConfig, path: string, scope: Scope, declaredAs?: string): Promise<Subagent> {
  const [layer = { path, scope }] = await readLayer(site, path, scope);
  const { toml }: Layer = layer;
  const values = toml?.values;
  return {
    kind: 'agent',
    name: textAt(values, 'name') ?? declaredAs ?? site.disk.paths.name(path).replace(/\.toml$/, ''),
    path,
    scope,
    file: toml,
    values,
    description: textAt(values, 'description'),
    body: textAt(values, KEYS.developerInstructions),
    cause: await causeInFile(layer, declaredAs !== undefined),
  };
}

async function readDeclared(site: CodexConfig, name: string, declaredBy: Setting): Promise<Subagent> {
  const { layer, value } = declaredBy;
  const description = textAt(value, 'description');
  const declared = { kind: 'agent', name, path: layer.path, scope: layer.scope, declaredBy, description } as const;
  const written = textAt(value, 'config_file');
  if (!written) return declared;
  const own = await readSubagent(site, pathIn(site, layer, written), layer.scope, name);
  if (own.cause?.kind === 'missing') return { ...declared, cause: flaw('its `config_file` names no file') };
  return { ...own, description: own.description ?? description };
}

async function readFolder(config: CodexConfig, { path: folder, scope }: ConfigFolder): Promise<Subagent[]> {
  const { disk, layers, untrustedLayers } = config;
  const layer = [...layers, ...untrustedLayers].find(({ path }) => path === disk.paths.child(folder, CONFIG_TOML));
  const subagents: Subagent[] = [];
  for (const [name, value] of Object.entries(valueAt(layer?.toml?.values, 'agents') ?? {})) {
    if (!layer || typeof value !== 'object') continue;
    subagents.push(await readDeclared(config, name, { layer, keys: ['agents', name], value }));
  }
  const { files } = await walkFolder(disk, disk.paths.child(folder, 'agents'), {
    takesFile: (name) => name.endsWith('.toml'),
    followFolderLinks: true,
  });
  const declaredFiles = new Set(subagents.map(({ path }) => path));
  for (const { path } of files) {
    if (!declaredFiles.has(path)) subagents.push(await readSubagent(config, path, scope));
  }
  return subagents;
}

function fixedSettings({ values }: Subagent): string[] {
  const [model, effort] = [textAt(values, 'model'), textAt(values, 'model_reasoning_effort')];
  const ofModel = model && `model is set to \`${model}\``;
  const ofEffort = effort && `reasoning effort is set to \`${effort}\``;
  if (model && effort) return [`- This role's ${ofModel} and its ${ofEffort}. These settings cannot be changed.`];
  return (model ?? effort) ? [`- This role's ${ofModel ?? ofEffort} and cannot be changed.`] : [];
}

const lineOf = (it: Subagent): string => [`${it.name}: {`, it.description, ...fixedSettings(it), '}'].join('\n');

/** Of two with one name, the first in a folder wins, and then the later folder, which may inherit the description. */
export async function loadSubagents(config: CodexConfig): Promise<Definition[]> {
  const winners = new Map<string, Subagent>();
  const others: Definition[] = [];
  for (const folder of config.configFolders) {
    const namesHere = new Set<string>();
    for (const subagent of await readFolder(config, folder)) {
      const { name, path, cause } = subagent;
      const earlier = winners.get(name);
      const description = subagent.description ?? earlier?.description;
      if (!folder.isTrusted) others.push({ ...subagent, cause: { kind: 'config-untrusted' } });
      else if (cause) others.push(subagent);
      else if (earlier && namesHere.has(name))
        others.push({ ...subagent, cause: { kind: 'same-name', winner: earlier.path } });
      else if (!description) others.push({ ...subagent, cause: flaw('it has no `description`') });
      else {
        if (earlier) others.push({ ...earlier, cause: { kind: 'same-name', winner: path } });
        winners.set(name, { ...subagent, description });
        namesHere.add(name);
      }
    }
  }
  const by = topSetting(config.layers, 'agents', 'enabled');
  const offered = (it: Subagent): Definition =>
    by?.value === false ? { ...it, cause: { kind: 'turned-off', by } } : { ...it, line: lineOf(it) };
  return [...[...winners.values()].map(offered), ...others];
}
