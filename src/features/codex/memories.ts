import { bytesIn } from '../../assistants/codex/cuts';
import type { CodexEntry } from '../../assistants/codex/entries';
import type { CodexLaunch } from '../../assistants/codex/launch';
import { walkMemoryFiles } from '../../assistants/codex/memories';
import { SUMMARY_BYTES } from '../../assistants/codex/names';
import { readFile } from '../../assistants/codex/reading';
import { Wording } from '../../assistants/codex/wording';
import { Refusal } from '../../base/refusal';
import { withoutBom } from '../../base/text';
import type { Memories, MemorySummary } from '../../model/memories';
import { TEXT } from '../../workspace/text-reader';

const summaryOf = (wording: Wording, summary: CodexEntry): MemorySummary => ({
  path: summary.path,
  name: wording.paths.name(summary.path),
  bytes: summary.file ? bytesIn({ source: summary.file.source.trim() }).length : 0,
  budget: SUMMARY_BYTES,
  cut: summary.cause ? undefined : summary.cut,
  why: summary.cause ? wording.cause(summary.cause, summary.kind) : wording.reason(summary),
  loads: !summary.cause,
});

export async function listMemories(launch: CodexLaunch): Promise<Memories> {
  const { disk, failure } = launch;
  const { isOn, folder, summary } = launch.memories;
  const wording = new Wording(launch);
  const { files } = await walkMemoryFiles(disk, launch.memories);
  return {
    isOn: isOn && !failure,
    why: failure ? wording.failure(failure) : wording.memorySwitch(),
    shownFolder: wording.absolute(folder),
    summary: summary && summaryOf(wording, summary),
    files: files.map(({ path }) => ({ path, name: disk.paths.relative(folder, path) })),
    filesRemark: 'It does not load at launch. Codex opens it when it searches its memories.',
  };
}

export async function readMemory(launch: CodexLaunch, path: string): Promise<string> {
  const { files } = await walkMemoryFiles(launch.disk, launch.memories);
  const isMemory = [launch.memories.summary, ...files].some((it) => it?.path === path);
  if (!isMemory) throw new Refusal("This file is no longer among Codex's memories.");
  const { value } = await readFile(launch, path, TEXT);
  if (!value) throw new Refusal('This file is over 4 MiB, or cannot be read.');
  return withoutBom(value.source);
}
