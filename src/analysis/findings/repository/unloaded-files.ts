// Memory files and rules that do not load, such as a displaced AGENTS.md. People and other assistants still read them.
import { isInstructionOf } from '../../../workspace/assistant-files';
import { isShared } from '../../../workspace/git/sharing';
import { topFolderOf } from '../../../workspace/site';
import { readProjectFile, type ReferringFile } from '../../references/referring-files';
import { isSideFolder } from '../expected-places';
import type { CheckInput } from '../finding';
import { instructionFiles } from './instruction-files';

/** From the top of the project: the folder that a file speaks for, then its name or its place among the rules. */
const MEMORY_OR_RULE = /^((?:[^./][^/]*\/)*)(?:\.\w+\/(?:rules\/.+\/|rules\/)?)?[^/]+\.md$/;

/** Those of the project that are not among `known`. Templates and vendored files are about other projects. */
export async function readUnloadedFiles(input: CheckInput, known: readonly ReferringFile[]): Promise<ReferringFile[]> {
  const { launch, assistant } = input;
  const { disk } = launch;
  const top = topFolderOf(launch);
  const seen = new Set(known.map(({ path }) => path));
  const files: ReferringFile[] = [];
  for (const path of await instructionFiles(input)) {
    const name = disk.paths.relative(top, path);
    const owner = MEMORY_OR_RULE.exec(name)?.[1];
    if (seen.has(path) || owner === undefined || !isInstructionOf(assistant.layout, name)) continue;
    const { realPath } = await disk.locate(path);
    if (seen.has(realPath) || !disk.paths.contains(top, realPath) || !realPath.endsWith('.md')) continue;
    seen.add(realPath);
    const folder = disk.paths.resolve(top, `./${owner}`);
    if ((await isSideFolder(launch, folder)) || !(await isShared(launch, realPath))) continue;
    files.push(...(await readProjectFile(launch, path, folder)));
  }
  return files;
}
