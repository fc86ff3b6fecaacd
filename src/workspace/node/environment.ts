import { homedir } from 'node:os';
import { type Environment, MANAGED_FOLDERS, type Variables } from '../../base/environment';
import { Paths } from '../../base/paths';
import { platformOf } from '../../base/platform';

export const realPaths = (): Paths => new Paths(platformOf(process.platform));

export function realEnvironment(extraVariables: Variables = {}): Environment {
  const paths = realPaths();
  const { platform } = paths;
  const variables = { ...process.env, ...extraVariables };
  return {
    platform,
    variables,
    home: paths.resolve(homedir()),
    managedDir: paths.resolve(variables.MEMORY_STACK_MANAGED_DIR || MANAGED_FOLDERS[platform]),
  };
}
