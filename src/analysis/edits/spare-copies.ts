// The passages of a file that can go, because each of its readers gets them from somewhere else.
import type { AddedText, Launch } from '../../assistants/assistant';
import type { Engine } from '../../assistants/engine';
import type { Span } from '../../base/text';
import { parsePassages } from '../../formats/passages';
import type { Stretch } from '../../model/plan';
import { receivedIn } from '../../model/stack';
import { isShared } from '../../workspace/git/sharing';
import { identityOf } from './judge/reach';
import { textsOf } from './judge/text-reach';
import { holds } from './spans';

export interface Removal {
  readonly path: string;
  readonly source: string;
  readonly removed: readonly Span[];
  /** These, and what is moved away. A copy in there does not count. */
  readonly leaving: readonly Span[];
}

/** For each assistant that gets the file, what else it gets at launch. A personal copy does not serve teammates. */
async function findOtherTexts(engine: Engine, own: Launch, path: string): Promise<Set<string>[]> {
  const { disk } = own;
  const identity = await identityOf(disk, path);
  const isForTeam = await isShared(own, (await disk.locate(path)).realPath);
  const readers: Set<string>[] = [];
  for (const [index, assistant] of (await engine.assistants.loadInUse(own)).entries()) {
    const stack = await assistant.stack(await engine.launch(assistant, own.givenFolder), {});
    const others: AddedText[] = [];
    let getsFile = index === 0;
    for (const part of receivedIn(stack)) {
      if ((await identityOf(disk, part.path)) === identity) getsFile = true;
      else if (!isForTeam || (await isShared(own, part.path))) others.push(part);
    }
    if (getsFile) readers.push(new Set(others.flatMap((part) => [...textsOf(part)])));
  }
  return readers;
}

export async function findSpareCopies(engine: Engine, launch: Launch, removal: Removal): Promise<Stretch[]> {
  const { path, source, removed, leaving } = removal;
  if (!removed.length) return [];
  const passages = parsePassages(source) ?? [];
  const staying = new Set(passages.filter((it) => !leaving.some((span) => holds(span, it))).map(({ text }) => text));
  const readers = await findOtherTexts(engine, launch, path);
  const isSpare = (text: string): boolean =>
    staying.has(text) || (readers.length > 0 && readers.every((texts) => texts.has(text)));
  return passages
    .filter((passage) => removed.some((span) => holds(span, passage)) && isSpare(passage.text))
    .map(({ start, end }) => ({ path, span: { start, end } }));
}
