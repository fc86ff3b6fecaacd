// `installed_plugins.json`: which copy of a plugin is installed, and for which project.
import { memoize } from '../../../../base/cache';
import { isRecord } from '../../../../base/collections';
import type { Place } from '../../../../model/stack';
import { findGitRoots } from '../../../../workspace/git/roots';
import type { ClaudeConfig } from '../../settings/configuration';
import { itemsOf, type JsonValue, notAnObject, type Problem, problemAt, valuesOf } from './json-file';
import { cacheFolder, locateRecorded, readRegister } from './plugins-folder';

export interface Install {
  /** As it is recorded, where that leads nowhere on this machine. */
  readonly folder: string;
  readonly contents: 'files' | 'empty' | 'missing';
  readonly version?: string;
  /** Absent if it is installed for every project. */
  readonly project?: string;
  readonly appliesHere: boolean;
  place(): Place;
}

const SCOPES: readonly unknown[] = ['managed', 'user', 'project', 'local'];
const OPTIONAL_TEXTS = ['projectPath', 'version', 'installedAt', 'lastUpdated', 'gitCommitSha'];

function recordProblem(record: JsonValue): Problem | undefined {
  if (!SCOPES.includes(record.at('scope').value))
    return problemAt(record, `a record's "scope" must be one of ${SCOPES.join(', ')}`);
  const present = OPTIONAL_TEXTS.filter((key) => record.at(key).value !== undefined);
  const key = ['installPath', ...present].find((it) => typeof record.at(it).value !== 'string');
  return key ? problemAt(record, `a record's "${key}" must be a string`) : undefined;
}

function registerProblem(register: JsonValue): Problem | undefined {
  if (!isRecord(register.value)) return notAnObject(register);
  if (register.hasBom) return problemAt(register, 'it starts with a byte order mark');
  if (register.value.version === 1) return undefined;
  if (register.value.version !== 2) return problemAt(register, 'its "version" must be 2');
  const lists = valuesOf(register.at('plugins'));
  const noList = lists.find(({ value }) => !Array.isArray(value));
  if (noList) return problemAt(noList, "a plugin's records must be a list");
  return lists.flatMap(itemsOf).map(recordProblem).find(Boolean);
}

/** With a `problem`, Claude Code takes no plugin for installed. */
export const loadInstalls = memoize(
  async (config: ClaudeConfig): Promise<{ register?: JsonValue; problem?: Problem }> => {
    const register = await readRegister(config, 'installed_plugins.json');
    const problem = register && registerProblem(register);
    return problem ? { problem } : { register };
  },
);

/** An installation for a project counts anywhere in that project's repository. */
async function isThisProject({ disk, folder, projectRoot }: ClaudeConfig, project: string): Promise<boolean> {
  const path = disk.paths.resolve(folder, project);
  return disk.paths.same((await findGitRoots(disk, path))?.main ?? path, projectRoot);
}

async function examineInstall(config: ClaudeConfig, record: JsonValue, path: string): Promise<Install> {
  const folder = await locateRecorded(config, path);
  const listing = folder ? await config.disk.list(folder) : undefined;
  const isForProject = ['project', 'local'].includes(record.at('scope').text ?? '');
  const project = isForProject ? record.at('projectPath').text : undefined;
  const filled = listing?.length ? 'files' : 'empty';
  return {
    folder: folder ?? path,
    contents: listing ? filled : 'missing',
    version: record.at('version').text,
    project,
    appliesHere: project ? await isThisProject(config, project) : !isForProject,
    place: () => record.place(),
  };
}

/** The one that Claude Code runs. */
export const liveInstall = (installs: readonly Install[]): Install | undefined =>
  installs.find(({ appliesHere, contents }) => appliesHere && contents === 'files');

/** In the order in which Claude Code tries them. */
export async function findInstalls(config: ClaudeConfig, id: string): Promise<Install[]> {
  const { register } = await loadInstalls(config);
  // In the first format, the version says where the copy lies.
  const pathIn = (record: JsonValue): string =>
    register?.at('version').value === 1
      ? config.disk.paths.resolve(cacheFolder(config, id), `./${record.at('version').text}`)
      : (record.at('installPath').text ?? '');
  const records = itemsOf(register?.at('plugins', id));
  return Promise.all(records.map((record) => examineInstall(config, record, pathIn(record))));
}
