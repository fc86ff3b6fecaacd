import { type Occurrence, where } from '../../../analysis/findings/finding';
import { uniqueBy } from '../../../base/collections';
import { DOCUMENT } from '../../../formats/document-reader';
import { pathSpan } from '../../../formats/mentions';
import { type CodexCheck, findLikelyLaunches, type InstructionFile, instructionFilesOf } from './check';

async function ignoredImportsIn({ path, launch }: InstructionFile): Promise<Occurrence[]> {
  const { disk, home } = launch;
  const { paths } = disk;
  const document = (await disk.read(path, DOCUMENT)).value;
  if (!document?.mentions.length) return [];
  const folder = paths.parent((await disk.locate(path)).realPath);
  const sent = await Promise.all(launch.outcomes.filter(({ cause }) => !cause).map((it) => disk.locate(it.path)));
  const found: Occurrence[] = [];
  for (const mention of document.mentions.filter(({ flaw }) => !flaw)) {
    const isInHome = mention.path.startsWith('~/');
    const target = await disk.locate(
      isInHome ? paths.resolve(home, mention.path.slice(2)) : paths.resolve(folder, mention.path),
    );
    if (target.kind !== 'file' || sent.some(({ realPath }) => paths.same(realPath, target.realPath))) continue;
    found.push({
      ...where(path, document, pathSpan(mention)),
      message: `Codex does not follow imports: it gets the name ${mention.path}, and none of that file's text.`,
      decision: { key: path },
    });
  }
  return found;
}

export const importIgnored: CodexCheck = {
  code: 'codex-import-ignored',
  grade: 'warning',
  summary: 'AGENTS.md imports a file, and Codex follows no imports.',
  help: 'Claude Code replaces `@docs/style.md` with that file. Codex sends the line as it is. Move the text into AGENTS.md, or say in words when the file has to be read.',
  fixes: [],
  async find(input) {
    const sent = (await findLikelyLaunches(input)).flatMap(instructionFilesOf).filter(({ cause }) => !cause);
    const found: Occurrence[] = [];
    for (const file of uniqueBy(sent, ({ path }) => path)) found.push(...(await ignoredImportsIn(file)));
    return found;
  },
};
