import { notChecked, undetermined } from '../../../analysis/findings/undetermined';
import { isUndetermined } from '../../../assistants/copilot/files';
import type { CopilotCheck } from './check';

export const unchecked: CopilotCheck = {
  ...undetermined,
  find: ({ launch, instructions }) =>
    instructions
      .filter(({ file }) => isUndetermined(file) || (file.cause?.kind === 'fault' && file.cause.fault === 'unreadable'))
      .map(({ source }) => notChecked(launch, source.path, 'cannot be read, or is past one of our limits')),
};
