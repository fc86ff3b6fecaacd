// `installed_plugins.json`: which copy of a plugin is installed, and for which project.
import { memoize } from '../../../../base/cache';
import { isRecord } from '../../../../base/collections';
import type { Place } from '../../../../model/stack';
import { findGitRoots } from '../../../../workspace/git/roots';
import type { ClaudeConfig } from '../../settings/configuration';
import { splitId } from './choices';
import { itemsOf, type JsonValue, valuesOf } from './json-file';
import { locateRecorded, pluginsFolder, readRegister } from './plugins-folder';
import { notAnObject, type Problem, problemAt } from './problem';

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
  async (configuration: ClaudeConfig): Promise<{ register?: JsonValue; problem?: Problem }> => {
    const register = await readRegister(configuration, 'installed_plugins.json');
    const problem = register && registerProblem(register);
    return problem ? { problem } : { register };
  },
);

/** An installation for a project counts anywhere in that project's repository. */
async function isThisProject({ disk, folder, projectRoot }: ClaudeConfig, project: string): Promise<boolean> {
  const path = disk.paths.resolve(folder, project);
  return disk.paths.same((await findGitRoots(disk, path))?.main ?? path, projectRoot);
}

async function examineInstall(configuration: ClaudeConfig, record: JsonValue, path: string): Promise<Install> {
  const folder = await locateRecorded(configuration, path);
  const listing = folder ? await configuration.disk.list(folder) : undefined;
  const isForProject = ['project', 'local'].includes(record.at('scope').text ?? '');
  const project = isForProject ? record.at('projectPath').text : undefined;
  const filled = listing?.length ? 'files' : 'empty';
  return {
    folder: folder ?? path,
    contents: listing ? filled : 'missing',
    version: record.at('version').text,
    project,
    appliesHere: project ? await isThisProject(configuration, project) : !isForProject,
    place: () => record.place(),
  };
}

/** In the order in which Claude Code tries them. */
export async function findInstalls(configuration: ClaudeConfig, id: string): Promise<Install[]> {
  const { register } = await loadInstalls(configuration);
  const { name, marketplace } = splitId(id);
  // In the first format, the version says where the copy lies.
  const pathIn = (record: JsonValue): string =>
    register?.at('version').value === 1
      ? configuration.disk.paths.resolve(
          pluginsFolder(configuration),
          `cache/${marketplace}/${name}/${record.at('version').text}`,
        )
      : (record.at('installPath').text ?? '');
  const records = itemsOf(register?.at('plugins', id));
  return Promise.all(records.map((record) => examineInstall(configuration, record, pathIn(record))));
}
