import { Disk } from '../../workspace/disk';
import { isUtf8 } from '../../workspace/file-system';
import { type FolderWalk, type FoundFile, walkFolder } from '../../workspace/folder-walk';
import type { Site } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import type { CodexConfig } from './configuration';
import { keepEnds } from './cuts';
import type { CodexEntry, Source } from './entries';
import { type Layer, type Setting, topSetting } from './layers';
import {
  CREDENTIALS_NAME,
  MEMORY_FEATURES,
  MEMORY_FOLDERS,
  SUMMARY_BYTES,
  SUMMARY_NAME,
  SUMMARY_WRAPPER_TOKENS,
} from './names';
import { isBlank, readFile } from './reading';

export interface Memories {
  readonly folder: string;
  readonly isOn: boolean;
  /** Absent if they are off because nothing turns them on. */
  readonly decidedBy?: Setting;
  /** Absent if there is no such file. */
  readonly summary?: CodexEntry;
}

const featureIn = (layers: readonly Layer[]): Setting | undefined =>
  MEMORY_FEATURES.flatMap((name) => topSetting(layers, 'features', name) ?? [])[0];

function decidingSetting({ layers, requirements }: CodexConfig): Setting | undefined {
  const feature = featureIn(requirements) ?? featureIn(layers);
  const use = topSetting(layers, 'memories', 'use_memories');
  return feature?.value === true && use?.value === false ? use : feature;
}

async function readSummary(site: Site, memories: Memories, wrapperTokens: number): Promise<CodexEntry | undefined> {
  const { disk } = site;
  const path = disk.paths.child(memories.folder, SUMMARY_NAME);
  const { value: file, fault } = await readFile(site, path, TEXT);
  if (fault === 'missing') return undefined;
  const source: Source = { path, scope: 'auto-memory', kind: 'index', file };
  if (!memories.isOn) return { ...source, cause: { kind: 'memories-off', by: memories.decidedBy } };
  const pathIfNoLink = disk.paths.child((await disk.locate(memories.folder)).realPath, SUMMARY_NAME);
  if ((await disk.locate(path)).realPath !== pathIfNoLink) return { ...source, cause: { kind: 'linked-summary' } };
  if (!file) return { ...source, cause: { kind: fault } };
  if (!isUtf8(file)) return { ...source, cause: { kind: 'not-utf-8' } };
  if (isBlank(file.source)) return { ...source, cause: { kind: 'blank' } };
  return { ...source, ...keepEnds(file.source, SUMMARY_BYTES), wrapperTokens, reason: { kind: 'memory-summary' } };
}

export async function loadMemories(config: CodexConfig): Promise<Memories> {
  const { disk, codexHome, layers } = config;
  const version = topSetting(layers, 'memories', 'version')?.value === 'v2' ? 'v2' : 'v1';
  const decidedBy = decidingSetting(config);
  const folder = disk.paths.child(codexHome, MEMORY_FOLDERS[version]);
  const memories = { folder, isOn: decidedBy?.value === true, decidedBy };
  return { ...memories, summary: await readSummary(config, memories, SUMMARY_WRAPPER_TOKENS[version]) };
}

/** The files of the memories folder, but for the summary. Codex follows no link there, and keeps a `.git` of its own. */
export async function walkMemoryFiles(disk: Disk, memories: Memories): Promise<FolderWalk> {
  const isVisible = (name: string): boolean => !name.startsWith('.');
  const { files, gaps } = await walkFolder(disk, memories.folder, {
    takesFile: (name) => isVisible(name) && !disk.paths.same(name, CREDENTIALS_NAME),
    entersFolder: isVisible,
  });
  const depthOf = ({ path }: FoundFile): number => disk.paths.lineage(path).length;
  const own = files.filter(({ path, isLink }) => !isLink && path !== memories.summary?.path);
  return { files: own.sort((a, b) => depthOf(a) - depthOf(b)), gaps };
}
