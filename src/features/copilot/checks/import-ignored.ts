import { findIgnoredImports } from '../../../analysis/findings/ignored-imports';
import { loadingFiles } from '../../../assistants/inventory';
import { flatMapAsync } from '../../../base/collections';
import type { CopilotCheck } from './check';

export const importIgnored: CopilotCheck = {
  code: 'copilot-import-ignored',
  grade: 'warning',
  summary: 'Instructions import a file, and Copilot follows no imports.',
  help: 'Claude Code replaces `@docs/style.md` with that file. Copilot gets the line as it is. Move the text into the file or into a rule, or say in words when the file has to be read. An import of a file that Copilot gets anyway, such as `@AGENTS.md`, is no mistake.',
  fixes: [],
  find(input) {
    const files = loadingFiles(input);
    const attached = files.filter(({ when }) => when === 'launch').map(({ source }) => source.path);
    return flatMapAsync(files, ({ source }) => findIgnoredImports(input.launch, 'Copilot', source.path, attached));
  },
};
