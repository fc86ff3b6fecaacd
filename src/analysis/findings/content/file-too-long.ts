import { ADVISED_LINES } from '../../../assistants/claude-code/names';
import { countLines, lineAround } from '../../../base/text';
import { lineOrigins } from '../../../formats/document';
import { type Check, type Finding, loadingFiles, where } from '../finding';

export const fileTooLong: Check = (subject) =>
  loadingFiles(subject).flatMap(({ source: { path }, document, cut }): Finding[] => {
    const at = (offset: number): ReturnType<typeof where> =>
      where(path, document, { start: offset, end: lineAround(document.source, offset).end });
    if (cut) {
      const message = `Claude Code cuts this file here when it loads on read: the last ${cut.characters} characters do not reach Claude.`;
      return [{ ...at(cut.offset), code: 'file-too-long', severity: 'warning', message }];
    }
    const lines = countLines(document.text);
    if (lines <= ADVISED_LINES || !/\.md$/i.test(path)) return [];
    const message = `All ${lines} lines load, but Anthropic advises at most ${ADVISED_LINES}: Claude follows long files less reliably.`;
    return [
      { ...at(lineOrigins(document)[ADVISED_LINES] ?? 0), code: 'file-too-long', severity: 'information', message },
    ];
  });
