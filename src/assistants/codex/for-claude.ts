// A project whose instructions are all written for Claude Code.
import { TEXT } from '../../workspace/text-reader';
import type { Unsent } from './entries';
import { foldersOnTheWay } from './instruction-files';
import type { CodexLaunch } from './launch';
import { isBlank, readFile } from './reading';

/** The code of the finding that has the fix. */
export const GETS_NOTHING = 'codex-gets-nothing';

const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md'];

/** A file that is there and does not arrive has a cause of its own. */
export const hasProjectText = ({ outcomes }: CodexLaunch): boolean =>
  outcomes.some(({ scope, kind, cause, file }) => {
    if (scope !== 'project') return false;
    if (!cause) return true;
    return kind === 'instructions' && (file ? !!file.source.trim() : ['too-large', 'unreadable'].includes(cause.kind));
  });

/** The CLAUDE.md files on the way, if the project has nothing for Codex. */
export async function filesForClaude(launch: CodexLaunch): Promise<Unsent[]> {
  if (hasProjectText(launch)) return [];
  const { disk, home } = launch;
  const unsent: Unsent[] = [];
  for (const folder of foldersOnTheWay(launch).filter((it) => !disk.paths.same(it, home))) {
    for (const path of CLAUDE_FILES.map((name) => disk.paths.resolve(folder, name))) {
      const { value: file } = await readFile(launch, path, TEXT);
      if (!file || isBlank(file.source)) continue;
      unsent.push({ path, scope: 'project', kind: 'instructions', file, cause: { kind: 'for-claude' } });
    }
  }
  return unsent;
}
