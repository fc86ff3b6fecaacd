import { hiddenCharacters } from '../../../../analysis/findings/content/hidden-characters';
import { firstLine, fix } from '../../../../analysis/findings/finding';
import { loadingFiles } from '../../../../assistants/inventory';
import { isMisreadForBom } from '../../../../formats/document';
import type { ClaudeCheck } from '../check';

export const misreadBom: ClaudeCheck = {
  ...hiddenCharacters,
  find: (input) =>
    loadingFiles(input)
      .filter(({ document }) => document.encoding === 'utf-8' && isMisreadForBom(document))
      .map(({ source: { path }, document: { source } }) => ({
        ...firstLine(path, source),
        message:
          'The byte order mark before this keeps Claude Code from taking it for a comment or a code block, so it is read as text.',
        fixes: () => fix('remove-bom', 'Remove the byte order mark', path, source, [{ start: 0, end: 1, text: '' }]),
      })),
};
