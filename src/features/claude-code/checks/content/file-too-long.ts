import { isSideFolder } from '../../../../analysis/findings/expected-places';
import { inEach, type Marked, type Occurrence, where } from '../../../../analysis/findings/finding';
import { filesOfInstruction } from '../../../../analysis/matching-files';
import { ADVISED_LINES } from '../../../../assistants/claude-code/names';
import { loadingFiles } from '../../../../assistants/inventory';
import { memoize } from '../../../../base/cache';
import { count, figure } from '../../../../base/display';
import { countLines, lineAround } from '../../../../base/text';
import { lineOrigins } from '../../../../formats/document';
import type { MemoryDocument } from '../../../../formats/memory-document';
import type { Severity } from '../../../../model/finding';
import type { ClaudeCheck, ClaudeInput, Readable } from '../check';

/** From here a file is worth a hint, however few lines it has. */
const LONG_TOKENS = 5000;

/** From here, averaged over conversations, a file has a real cost. */
const COSTLY_TOKENS = 15_000;

/** A file of very many lines mostly holds samples and listings that can go, so it is worth a look sooner. */
const SPRAWLING = { lines: 3 * ADVISED_LINES, tokens: 10_000 };

/** How many of the project's files a conversation is taken to read. */
const READS_PER_CONVERSATION = 5;

/** The share of conversations that load this file. Unknown, and taken as none, before a scan. */
async function shareOfConversations(file: Readable, { search }: ClaudeInput): Promise<number> {
  if (file.when === 'launch') return 1;
  if (!search?.project.fileCount) return 0;
  const { files } = await filesOfInstruction(search, file);
  return 1 - (1 - files.length / search.project.fileCount) ** READS_PER_CONVERSATION;
}

function lineAt({ source, document }: Readable, offset: number): Marked {
  const span = { start: offset, end: lineAround(document.source, offset).end };
  return { ...where(source.path, document, span), about: '' };
}

const lineCountOf = memoize((document: MemoryDocument) => countLines(document.text));
const lineOriginsOf = memoize(lineOrigins);

async function checkFile(file: Readable, input: ClaudeInput): Promise<Occurrence[]> {
  const { source, document, cut, tokens, when } = file;
  // A guide that came with a skill or a library is not the project's to shorten.
  const grade = async (own: Severity): Promise<Severity> =>
    (await isSideFolder(input.launch, source.folder)) ? 'hint' : own;
  if (cut) {
    const message = `Claude Code cuts this file here when it loads on read: Claude does not get the last ${count(cut.characters, 'character')}.`;
    return [{ ...lineAt(file, cut.offset), about: 'cut', severity: await grade('warning'), message }];
  }
  const lines = lineCountOf(document);
  const hasManyLines = lines > ADVISED_LINES && /\.md$/i.test(source.path);
  if (!hasManyLines && tokens < LONG_TOKENS) return [];

  const limit = lines >= SPRAWLING.lines ? SPRAWLING.tokens : COSTLY_TOKENS;
  const isCostly = tokens >= limit && tokens * (await shareOfConversations(file, input)) >= limit;
  const occasion = when === 'launch' ? 'at every launch' : 'whenever it loads';
  const advice = hasManyLines
    ? `Anthropic advises at most ${ADVISED_LINES} lines, and it has ${figure(lines)}.`
    : 'Claude follows long files less reliably.';
  const place = lineAt(file, lineOriginsOf(document)[hasManyLines ? ADVISED_LINES : 0] ?? 0);
  const message = `This file costs about ${figure(tokens)} tokens ${occasion}. ${advice}`;
  return [{ ...place, severity: isCostly ? await grade('information') : 'hint', message }];
}

export const fileTooLong: ClaudeCheck = {
  code: 'file-too-long',
  grade: 'information',
  summary: 'A file costs many tokens, or is cut.',
  help: `It is a warning if Claude Code cuts the file. It is information if the file costs the average conversation ${figure(COSTLY_TOKENS)} tokens or more (${figure(SPRAWLING.tokens)} if it has ${SPRAWLING.lines} lines), assuming that a conversation reads ${READS_PER_CONVERSATION} random files. Otherwise it is a hint, from ${figure(LONG_TOKENS)} tokens or over ${ADVISED_LINES} lines. So is any file in a skill or in vendored code. **Extract to Rule…** helps.`,
  fixes: [],
  find: (input) => inEach(loadingFiles(input), input, checkFile),
};
