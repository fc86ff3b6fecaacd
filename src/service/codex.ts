// What only Codex has.
import { codex } from '../assistants/codex/assistant';
import { bytesIn } from '../assistants/codex/cuts';
import type { CodexEntry } from '../assistants/codex/entries';
import { usesCodex } from '../assistants/codex/folders';
import { listMemoryFiles } from '../assistants/codex/memory-files';
import { SUMMARY_BYTES } from '../assistants/codex/names';
import { readFile } from '../assistants/codex/reading';
import { Wording } from '../assistants/codex/wording';
import { Refusal } from '../base/refusal';
import { withoutBom } from '../base/text';
import type { Cut, Explanation } from '../model/stack';
import { TEXT } from '../workspace/text-reader';
import type { At, Context } from './context';

export interface CodexSummary {
  readonly path: string;
  readonly bytes: number;
  readonly budget: number;
  readonly cut?: Cut;
  /** Why it loads, or does not. */
  readonly why: Omit<Explanation, 'code'>;
  readonly loads: boolean;
}

export interface CodexMemories {
  readonly isOn: boolean;
  readonly why: Omit<Explanation, 'code'>;
  readonly shownFolder: string;
  readonly summary?: CodexSummary;
  /** Named from the folder. */
  readonly files: readonly { readonly path: string; readonly name: string }[];
}

export interface MemoryFileParams extends At {
  readonly path: string;
}

const summaryOf = (wording: Wording, summary: CodexEntry): CodexSummary => ({
  path: summary.path,
  bytes: summary.file ? bytesIn({ source: summary.file.source.trim() }).length : 0,
  budget: SUMMARY_BYTES,
  cut: summary.cause ? undefined : summary.cut,
  why: summary.cause ? wording.cause(summary.cause) : wording.reason(summary),
  loads: !summary.cause,
});

/** Null for someone who does not use Codex. */
export async function memories({ engine }: Context, at: At): Promise<CodexMemories | null> {
  if (!(await usesCodex(await engine.site(at.launchFolder)))) return null;
  const launch = await engine.launch(codex, at.launchFolder);
  const { disk, failure } = launch;
  const { isOn, folder, summary } = launch.memories;
  const wording = new Wording(launch);
  return {
    isOn: isOn && !failure,
    why: failure ? wording.failure(failure) : wording.memorySwitch(),
    shownFolder: wording.absolute(folder),
    summary: summary && summaryOf(wording, summary),
    files: (await listMemoryFiles(launch)).map((path) => ({ path, name: disk.paths.relative(folder, path) })),
  };
}

export async function memoryText({ engine }: Context, { launchFolder, path }: MemoryFileParams): Promise<string> {
  const launch = await engine.launch(codex, launchFolder);
  const isMemory = path === launch.memories.summary?.path || (await listMemoryFiles(launch)).includes(path);
  if (!isMemory) throw new Refusal("This file is no longer among Codex's memories.");
  const { value } = await readFile(launch, path, TEXT);
  if (!value) throw new Refusal('This file is over 4 MiB, or cannot be read.');
  return withoutBom(value.source);
}
