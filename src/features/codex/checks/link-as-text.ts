import { firstLine, type Occurrence } from '../../../analysis/findings/finding';
import { findTextLinkTarget, textLinkSentence } from '../../../analysis/links-as-text';
import { loadingFiles } from '../../../assistants/inventory';
import type { CodexCheck } from './check';

export const linkAsText: CodexCheck = {
  code: 'codex-link-as-text',
  grade: 'warning',
  summary: 'Codex gets the name of a file in place of its text.',
  help: 'Where git cannot make symbolic links, as on Windows by default, it writes the target of a link as one line of text. Turn on Developer Mode and `core.symlinks`, and check the file out again. Or keep the text in AGENTS.md, and import that from CLAUDE.md: Codex follows no imports.',
  fixes: [],
  async find(input) {
    const found: Occurrence[] = [];
    for (const { source, document } of loadingFiles(input)) {
      if (await findTextLinkTarget(input.launch.disk, source.path, document.source))
        found.push({ ...firstLine(source.path, document.source), message: textLinkSentence('Codex', document.source) });
    }
    return found;
  },
};
