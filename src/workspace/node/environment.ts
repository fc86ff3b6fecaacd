import { homedir } from 'node:os';
import { type Environment, MANAGED_FOLDERS, type Variables } from '../../base/environment';
import { Paths } from '../../base/paths';
import { platformOf } from '../../base/platform';

export function realEnvironment(extraVariables: Variables = {}): Environment {
  const platform = platformOf(process.platform);
  const paths = new Paths(platform);
  const variables = { ...process.env, ...extraVariables };
  return {
    platform,
    variables,
    home: paths.resolve(homedir()),
    managedDir: paths.resolve(variables.MEMORY_STACK_MANAGED_DIR || MANAGED_FOLDERS[platform]),
  };
}
