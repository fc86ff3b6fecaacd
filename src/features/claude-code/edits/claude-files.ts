import { appendTo, requireOutline, rewrite, textOf, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { type JudgeOptions, whatWouldStop } from '../../../analysis/edits/judge';
import { assertStaysInside } from '../../../analysis/edits/judge/privacy';
import { keepOutOfGit } from '../../../analysis/edits/keep-private';
import { folderSpokenFor } from '../../../assistants/claude-code/folder-files';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { type ClaudeScope, locateClaudeFile } from '../../../assistants/claude-code/main-files';
import { AGENTS_MD, CLAUDE_LOCAL_MD, CLAUDE_MD } from '../../../assistants/claude-code/names';
import type { Engine } from '../../../assistants/engine';
import { groupBy } from '../../../base/collections';
import { count } from '../../../base/display';
import { countLines, lineEndingOf, withoutBom } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import { findFrontMatter } from '../../../formats/front-matter';
import { writeImport } from '../../../formats/mentions';
import type { Draft, FileChange } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';

/** Puts import lines, and a blank line, at the start of the body. */
export function withImports(text: string, imports: readonly string[]): string {
  if (!imports.length) return text;
  const ending = lineEndingOf(text);
  const start = findFrontMatter(text)?.bodyStart ?? text.length - withoutBom(text).length;
  const head = text.slice(0, start);
  const lead = /[^\n\uFEFF]$/.test(head) ? ending : '';
  const rest = text.slice(start);
  return head + lead + imports.join(ending) + ending + (rest && ending) + rest;
}

/** What is added after a code block that was never closed would be part of it. */
export function withFenceClosed(text: string): string {
  const probe = `${text}\n\nx`;
  const open = requireOutline(probe).fences.find(({ end }) => end === probe.length);
  return open ? appendTo(text, /`+|~+/.exec(text.slice(open.start))?.[0] ?? '') : text;
}

export async function importsFrom(disk: Disk, path: string, targets: readonly string[]): Promise<string[]> {
  const realFolder = disk.paths.parent((await disk.locate(path)).realPath);
  return targets.map((target) => writeImport(disk.paths.relative(realFolder, target)));
}

export async function addImports(disk: Disk, path: string, targets: readonly string[]): Promise<FileChange> {
  const imports = await importsFrom(disk, path, targets);
  return rewrite(disk, path, (text) => withImports(text, imports));
}

/** The AGENTS.md files that text in `path` would switch off for anyone, by the folder from which each can be imported. */
async function displacedBy(
  engine: Engine,
  launch: ClaudeLaunch,
  path: string,
  options: JudgeOptions,
): Promise<Map<string, string[]>> {
  const { disk, folder } = launch;
  const before = await textOf(disk, path);
  if ((await parseDocument({ source: before ?? '' })).text) return new Map();
  const stopping = await whatWouldStop(engine, launch, [{ path, before, after: 'Some text' }], options);
  const agentsMd = stopping.filter((it) => disk.paths.name(it) === AGENTS_MD);
  return groupBy(agentsMd, (it) => {
    const owner = folderSpokenFor(disk.paths, it);
    return disk.paths.contains(owner, folder) ? folder : owner;
  });
}

/** Makes a scope's CLAUDE file ready to be written in, and adds `addition`. A first CLAUDE file imports what it switches off. */
export async function planClaudeFile(
  engine: Engine,
  launch: ClaudeLaunch,
  scope: ClaudeScope,
  { addition, ...options }: JudgeOptions & { readonly addition?: string } = {},
): Promise<Draft> {
  const { disk, folder } = launch;
  const path = await locateClaudeFile(launch, scope);
  const name = scope === 'local' ? CLAUDE_LOCAL_MD : CLAUDE_MD;
  if (addition || !(await disk.exists(path))) await assertStaysInside(launch, [{ path }]);
  const displaced = scope === 'user' ? new Map<string, string[]>() : await displacedBy(engine, launch, path, options);
  const imports = await importsFrom(disk, path, displaced.get(folder) ?? []);
  // Each nested folder gets a CLAUDE file that imports its own AGENTS.md.
  const companions: FileChange[] = [];
  for (const [owner, agentsMd] of displaced) {
    if (owner !== folder) companions.push(await addImports(disk, disk.paths.child(owner, name), agentsMd));
  }

  const main = await rewrite(disk, path, (text) => {
    const ready = withImports(text, imports);
    if (addition) return withoutNewFrontMatter(ready, appendTo(withFenceClosed(ready), addition, true));
    return imports.length ? ready + lineEndingOf(ready) : ready;
  });
  const written = [...companions, main].filter(({ before, after }) => before !== after);
  const privateFiles = scope === 'local' ? written.map((change) => change.path) : [];
  const nested = count(companions.length, 'subfolder');
  return {
    title: `${main.before === undefined ? 'Create' : 'Add to'} ${name}`,
    changes: [...(await keepOutOfGit(launch, privateFiles, folder)), ...written],
    remarks: imports.length ? [`${name} switches ${AGENTS_MD} off, so it starts with ${imports.join(' ')}.`] : [],
    sideEffects: companions.length
      ? [`${name} also switches off the ${AGENTS_MD} of ${nested}, so a ${name} that imports it is put beside each.`]
      : [],
    reveal: { path, line: Math.max(1, countLines(main.after) - countLines(addition ?? '') + Number(!!addition)) },
  };
}
