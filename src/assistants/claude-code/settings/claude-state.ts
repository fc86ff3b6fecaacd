import { isRecord, valueAt } from '../../../base/collections';
import type { Environment, Variables } from '../../../base/environment';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import type { Disk, Reader } from '../../../workspace/disk';
import { findMemoryServers, type MemoryServer } from './memory-servers';

/** All that we keep of `.claude.json`, which also holds credentials and history. */
export interface ClaudeState {
  readonly approvedProjects: readonly string[];
  readonly variables: Variables;
  readonly servers: readonly (MemoryServer & { readonly project?: string })[];
}

const MEMORY_VARIABLE =
  /^CLAUDE_(CONFIG_DIR|CODE_(DISABLE_(AUTO_MEMORY|CLAUDE_MDS|ATTACHMENTS)|SAFE_MODE|SIMPLE|ADDITIONAL_DIRECTORIES_CLAUDE_MD))$/;

/** The variables in an `env` object that bear on memory. */
export const memoryVariablesIn = (env: unknown): Variables =>
  Object.fromEntries(
    Object.entries(isRecord(env) ? env : {})
      .filter(([name]) => MEMORY_VARIABLE.test(name))
      .map(([name, value]) => [name, String(value)]),
  );

export const CLAUDE_STATE: Reader<ClaudeState> = {
  maxBytes: LIMITS.stateBytes,
  savedOnly: true,
  parse({ source }) {
    const state = parseJson(source);
    const projectsByPath = valueAt(state, 'projects');
    const projects = Object.entries(isRecord(projectsByPath) ? projectsByPath : {});
    return {
      approvedProjects: projects
        .filter(([, it]) => valueAt(it, 'hasClaudeMdExternalIncludesApproved') === true)
        .map(([path]) => path),
      variables: memoryVariablesIn(valueAt(state, 'env')),
      servers: [
        ...findMemoryServers(state),
        ...projects.flatMap(([project, it]) => findMemoryServers(it).map((server) => ({ ...server, project }))),
      ],
    };
  },
};

export function claudeStatePath({ paths }: Disk, { home, variables }: Environment, launchFolder: string): string {
  return paths.resolve(launchFolder, variables.CLAUDE_CONFIG_DIR || home, '.claude.json');
}
