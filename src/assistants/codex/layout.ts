import type { FileLayout } from '../../workspace/assistant-files';
import { AGENTS_MD, CREDENTIALS_NAME, DOT_CODEX, OVERRIDE_MD } from './names';

export const CODEX_LAYOUT: FileLayout = {
  instructions: [AGENTS_MD, OVERRIDE_MD, '.agents/skills/', '.codex/skills/', '.codex/prompts/'],
  settings: ['.codex/'],
  personalNames: [],
  home: { folder: DOT_CODEX, variable: 'CODEX_HOME' },
  variablePrefix: 'CODEX_',
  credentialFiles: (paths, { home, variables }) =>
    [DOT_CODEX, variables.CODEX_HOME || DOT_CODEX].map((folder) => paths.resolve(home, folder, CREDENTIALS_NAME)),
};
