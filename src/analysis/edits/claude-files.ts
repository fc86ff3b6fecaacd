import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { claudeFileOf, type ClaudeScope } from '../../assistants/claude-code/main-files';
import { AGENTS_MD, CLAUDE_LOCAL_MD } from '../../assistants/claude-code/names';
import { lineEndingOf, withoutBom } from '../../base/text';
import { findFrontMatter } from '../../formats/front-matter';
import { writeImport } from '../../formats/mentions';
import type { Draft } from '../../model/plan';
import { appendTo, rewrite } from './file-changes';
import { keepOutOfGit } from './keep-private';

/** Puts import lines at the start of the body. */
export function withImports(text: string, imports: readonly string[]): string {
  if (!imports.length) return text;
  const ending = lineEndingOf(text);
  const start = findFrontMatter(text)?.bodyStart ?? text.length - withoutBom(text).length;
  const lead = start && !/[\n\uFEFF]$/.test(text.slice(0, start)) ? ending : '';
  return (
    text.slice(0, start) + lead + imports.join(ending) + ending + (text.slice(start) && ending) + text.slice(start)
  );
}

/** Adds `addition` to a scope's CLAUDE file. A first CLAUDE file would switch AGENTS.md off, so it starts with that import. */
export async function planClaudeFile(launch: ClaudeLaunch, scope: ClaudeScope, addition?: string): Promise<Draft> {
  const { disk, folder, agentsMode, loaded } = launch;
  const { paths } = disk;
  const path = await claudeFileOf(launch, scope);
  const displaced =
    scope !== 'user' && agentsMode.kind === 'fallback'
      ? loaded.filter(({ source }) => source.kind === 'agents-md').map(({ source }) => source.path)
      : [];
  const realFolder = paths.parent((await disk.locate(path)).realPath);
  const imports = displaced.map((agents) => writeImport(paths.relative(realFolder, agents)));
  const change = await rewrite(disk, path, (text) =>
    addition ? appendTo(withImports(text, imports), addition, true) : withImports(text, imports),
  );
  const ignoring = scope === 'local' ? await keepOutOfGit(launch, path, folder) : [];
  const remarks = [
    ...(displaced.length
      ? [
          `${paths.name(path)} switches ${AGENTS_MD} off, so it starts with ${imports.join(' ')}. An ${AGENTS_MD} in a subfolder now needs an import too.`,
        ]
      : []),
    ...(displaced.some((agents) => !paths.contains(folder, agents)) && launch.outsideBarrier
      ? ['An import from outside the launch folder needs your approval in Claude Code.']
      : []),
    ...(ignoring.length ? [`${CLAUDE_LOCAL_MD} was added to .gitignore.`] : []),
  ];
  return {
    title: `${change.before === undefined ? 'Create' : 'Add to'} ${paths.name(path)}`,
    changes: [...ignoring, change],
    remarks,
  };
}
