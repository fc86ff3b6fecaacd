import { ADVISED_LINES } from '../../../assistants/claude-code/names';
import { countLines, lineAround } from '../../../base/text';
import { lineOrigins } from '../../../formats/document';
import { type Check, loadingFiles, type Occurrence, where } from '../finding';

export const fileTooLong: Check = {
  code: 'file-too-long',
  grade: 'information',
  summary: 'A file is longer than Claude follows well, or is cut.',
  help: 'Information over the advised 200 lines. Warning where a file that loads on read is cut. **Extract to Rule…** helps with both.',
  fixes: [],
  find: (subject) =>
    loadingFiles(subject).flatMap(({ source: { path }, document, cut }): Occurrence[] => {
      const at = (offset: number): ReturnType<typeof where> =>
        where(path, document, { start: offset, end: lineAround(document.source, offset).end });
      if (cut) {
        const message = `Claude Code cuts this file here when it loads on read: the last ${cut.characters} characters do not reach Claude.`;
        return [{ ...at(cut.offset), severity: 'warning', message }];
      }
      const lines = countLines(document.text);
      if (lines <= ADVISED_LINES || !/\.md$/i.test(path)) return [];
      const message = `All ${lines} lines load, but Anthropic advises at most ${ADVISED_LINES}: Claude follows long files less reliably.`;
      return [{ ...at(lineOrigins(document)[ADVISED_LINES] ?? 0), message }];
    }),
};
