import { findIgnoredImports } from '../../../analysis/findings/ignored-imports';
import type { Occurrence } from '../../../analysis/findings/finding';
import { loadingFiles } from '../../../assistants/inventory';
import type { CopilotCheck } from './check';

export const importIgnored: CopilotCheck = {
  code: 'copilot-import-ignored',
  grade: 'warning',
  summary: 'Instructions import a file, and Copilot follows no imports.',
  help: 'Claude Code replaces `@docs/style.md` with that file. Copilot gets the line as it is. Move the text into the file or into a rule, or say in words when the file has to be read. An import of a file that Copilot gets anyway, such as `@AGENTS.md`, is no mistake.',
  fixes: [],
  async find(input) {
    const files = loadingFiles(input);
    const attached = files.filter(({ when }) => when === 'launch').map(({ source }) => source.path);
    const found: Occurrence[] = [];
    for (const { source } of files)
      found.push(...(await findIgnoredImports(input.launch, input.assistant.name, source.path, attached)));
    return found;
  },
};
