import type { FindingKind } from '../../../model/finding';
import type { Graded, Occurrence } from '../finding';

export const invalidConfiguration: FindingKind = {
  code: 'invalid-configuration',
  grade: 'error',
  summary: 'A file of Memory Stack itself has a mistake.',
  help: '`.memory-stack.json` or the baseline is not JSON, has an unknown key or code, or has a value of the wrong type. The rest of the file still applies. A pattern of `launchFolders` that matches no folder is a warning. This code cannot be turned off or silenced.',
  fixes: [{ id: 'correct-key', safe: false, summary: 'Changes a key or code to the nearest known one.' }],
};

export const asInvalidConfiguration = (occurrence: Occurrence): Graded => ({
  ...occurrence,
  code: invalidConfiguration.code,
  severity: occurrence.severity ?? invalidConfiguration.grade,
});
