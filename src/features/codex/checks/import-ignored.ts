import type { Occurrence } from '../../../analysis/findings/finding';
import { findIgnoredImports } from '../../../analysis/findings/ignored-imports';
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import { type CodexCheck, findLikelyLaunches, type InstructionFile, instructionFilesOf } from './check';

function ignoredImportsIn({ path, launch }: InstructionFile): Promise<Occurrence[]> {
  const sent = launch.outcomes.filter(({ cause }) => !cause).map((it) => it.path);
  return findIgnoredImports(launch, 'Codex', path, sent);
}

export const importIgnored: CodexCheck = {
  code: 'codex-import-ignored',
  grade: 'warning',
  summary: 'AGENTS.md imports a file, and Codex follows no imports.',
  help: 'Claude Code replaces `@docs/style.md` with that file. Codex sends the line as it is. Move the text into AGENTS.md, or say in words when the file has to be read.',
  fixes: [],
  async find(input) {
    const sent = (await findLikelyLaunches(input)).flatMap(instructionFilesOf).filter(({ cause }) => !cause);
    const files = uniqueBy(sent, ({ path }) => path);
    return flatMapAsync(files, ignoredImportsIn);
  },
};
