import { homedir } from 'node:os';
import { MANAGED_FOLDERS } from '../../assistants/claude-code/names';
import type { Environment, Variables } from '../../base/environment';
import { Paths } from '../../base/paths';

export function realEnvironment(extraVariables: Variables = {}): Environment {
  const platform = process.platform === 'win32' || process.platform === 'darwin' ? process.platform : 'linux';
  const paths = new Paths(platform);
  const variables = { ...process.env, ...extraVariables };
  return {
    platform,
    variables,
    home: paths.resolve(homedir()),
    managedDir: paths.resolve(variables.MEMORY_STACK_MANAGED_DIR || MANAGED_FOLDERS[platform]),
  };
}
