// No key is shown: neither what the secret scanner finds, nor the values of a key file.
import { isRecord, mapAsync } from '../base/collections';
import { Refusal } from '../base/refusal';
import { applyEdits, offsetsOf, type TextEdit } from '../base/text';
import { maskLines, maskValues } from '../formats/key-values';
import { findSecrets } from '../formats/secrets';
import { keyFileKind } from '../workspace/credential-files';
import type { Disk } from '../workspace/disk';

/** A string of an answer. With `path`, it is text of that file. */
interface Shown {
  readonly text: string;
  readonly path?: string;
}

/** These go into a write or come back in the next question, so they keep their real text. */
const NEVER_SHOWN = new Set(['before', 'after', 'intent', 'id', 'tried', 'path']);
const FILE_TEXT = new Set(['text', 'title']);
/** Such as `launch` or `no-match`. */
const CODE_WORD = /^[a-z-]*$/;
/** The scanner's range for `name = key` can end inside the key. */
const REST_OF_KEY = /[\w+/=-]*/y;

async function maskSecrets(text: string): Promise<string> {
  const secrets = await findSecrets(text, Infinity);
  const edits: TextEdit[] = [];
  for (const { span } of secrets.toSorted((a, b) => a.span.start - b.span.start)) {
    const done = edits.at(-1)?.end ?? 0;
    if (span.end <= done) continue;
    const start = Math.max(span.start, done);
    REST_OF_KEY.lastIndex = span.end;
    const end = span.end + (REST_OF_KEY.exec(text)?.[0].length ?? 0);
    edits.push({ start, end, text: maskLines(text.slice(start, end)) });
  }
  return applyEdits(text, edits);
}

async function maskKeyFile({ text, path }: Shown, disk: Disk): Promise<string> {
  if (!path) return text;
  const kind = keyFileKind(disk.paths, (await disk.locate(path)).realPath) ?? keyFileKind(disk.paths, path);
  return kind ? maskValues(text, kind) : text;
}

/** Every line keeps its number. */
export const maskText = async (disk: Disk, shown: Shown): Promise<string> =>
  maskSecrets(await maskKeyFile(shown, disk));

/** The scanner runs once for all of them. */
async function maskTexts(disk: Disk, all: readonly Shown[]): Promise<string[]> {
  const texts = await mapAsync(all, (shown) => maskKeyFile(shown, disk));
  const lines = (await maskSecrets(texts.join('\n'))).split('\n');
  let next = 0;
  return texts.map((text) => {
    const first = next;
    next += offsetsOf(text, '\n').length + 1;
    return lines.slice(first, next).join('\n');
  });
}

/** A copy of `value`, with each string that can be shown replaced. `path` is that of the nearest object that has one. */
function mapShown(value: unknown, replace: (shown: Shown) => string, key = '', path?: string): unknown {
  if (typeof value === 'string') {
    if (value && FILE_TEXT.has(key)) return replace({ text: value, path });
    return CODE_WORD.test(value) ? value : replace({ text: value });
  }
  if (Array.isArray(value)) return value.map((item) => mapShown(item, replace, key, path));
  if (!isRecord(value)) return value;
  const ownPath = typeof value.path === 'string' && value.isFile !== false ? value.path : path;
  // Text with its offset is an excerpt that an edit is going to move.
  const isKept = (name: string): boolean =>
    NEVER_SHOWN.has(name) || (name === 'text' && typeof value.start === 'number');
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, isKept(name) ? item : mapShown(item, replace, name, ownPath)]),
  );
}

/** Plain JSON, without its keys. Numbers stay, so a token count is that of the real text. */
export async function maskAnswer<Answer>(disk: Disk, answer: Answer): Promise<Answer> {
  const all: Shown[] = [];
  mapShown(answer, (shown) => {
    all.push(shown);
    return shown.text;
  });
  const masked = await maskTexts(disk, all);
  if (masked.every((text, index) => text === all[index]?.text)) return answer;
  let next = 0;
  return mapShown(answer, () => masked[next++] ?? '') as Answer;
}

/** A refusal can quote a file too. */
export async function withoutKeys<Answer>(disk: Disk, answer: () => Promise<Answer>): Promise<Answer> {
  try {
    return await maskAnswer(disk, await answer());
  } catch (error) {
    if (error instanceof Refusal) error.message = await maskSecrets(error.message);
    throw error;
  }
}
