import { firstLine } from '../../../analysis/findings/finding';
import { findTextLinkTarget, textLinkSentence } from '../../../analysis/links-as-text';
import { loadingFiles } from '../../../assistants/inventory';
import { flatMapAsync } from '../../../base/collections';
import type { CodexCheck } from './check';

export const linkAsText: CodexCheck = {
  code: 'codex-link-as-text',
  grade: 'warning',
  summary: 'Codex gets the name of a file in place of its text.',
  help: 'Where git cannot make symbolic links, as on Windows by default, it writes the target of a link as one line of text. Turn on Developer Mode and `core.symlinks`, and check the file out again. Or keep the text in AGENTS.md, and import that from CLAUDE.md: Codex follows no imports.',
  fixes: [],
  find: (input) =>
    flatMapAsync(loadingFiles(input), async ({ source: { path }, document: { source } }) => {
      const target = await findTextLinkTarget(input.launch.disk, path, source);
      return target ? [{ ...firstLine(path, source), message: textLinkSentence('Codex', source) }] : [];
    }),
};
