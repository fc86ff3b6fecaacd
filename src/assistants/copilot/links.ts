// The files that `chat.includeReferencedInstructions` attaches with the instructions that link to them.
import { memoize } from '../../base/cache';
import { LIMITS } from '../../base/limits';
import type { Span } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import { kindOf } from './file-kinds';
import {
  type Attachment,
  type CopilotFile,
  isAttachable,
  isUndetermined,
  passedOver,
  readFile,
  type Workspace,
} from './files';

interface Link extends Span {
  /** As it is written: VS Code takes no title, anchor or `%20` out of it. */
  readonly target: string;
}

/** From each `[` to the next `](`, and on to the next `)`. An expression for that would backtrack. */
function findMarkdownLinks(line: string): Link[] {
  const links: Link[] = [];
  for (let start = line.indexOf('['); start >= 0;) {
    const middle = line.indexOf('](', start);
    const close = middle < 0 ? -1 : line.indexOf(')', middle + 3);
    if (close < 0) break;
    if (line[start - 1] !== '!') links.push({ start, end: close + 1, target: line.slice(middle + 2, close) });
    start = line.indexOf('[', close);
  }
  return links;
}

function findLinksInLine(line: string): Link[] {
  const code = line.replace(/`[^`]+`/g, (span) => '\0'.repeat(span.length));
  const isInProse = ({ start }: Span): boolean => code[start] !== '\0';
  const links = findMarkdownLinks(line)
    .filter(isInProse)
    .slice(0, LIMITS.mentionsPerFile + 1);
  const named = [...line.matchAll(/#file:([^\s#]+)/gi)]
    .slice(0, LIMITS.mentionsPerFile + 1)
    .map(({ 0: whole, 1: target = '', index }) => ({ start: index, end: index + whole.length, target }))
    .filter((it) => isInProse(it) && !links.some(({ start, end }) => start <= it.end && it.start <= end));
  return [...links, ...named].sort((a, b) => a.start - b.start);
}

/** VS Code goes line by line, and knows of Markdown only fences and code spans. Undefined past our limit. */
const linksIn = memoize(({ source, bodyStart }: MemoryDocument): Link[] | undefined => {
  const links: Link[] = [];
  let openFence = '';
  for (const { 0: line, index } of source.slice(bodyStart).matchAll(/[^\r\n]+/g)) {
    const fence = /^(?:`{3,}|~{3,})/.exec(line.trimStart())?.[0];
    if (openFence) {
      if (fence === line.trim() && fence.startsWith(openFence)) openFence = '';
    } else if (fence) openFence = fence;
    else links.push(...findLinksInLine(line).map((link) => ({ ...link, start: bodyStart + index + link.start })));
    if (links.length > LIMITS.mentionsPerFile) return undefined;
  }
  return links;
});

/** The linked files, and those that a limit of ours keeps from being judged. The last of `files` is searched first. */
export async function followLinks(workspace: Workspace, files: readonly Attachment[]): Promise<CopilotFile[]> {
  const { paths } = workspace.disk;
  const seen = new Set(files.map(({ path }) => path));
  const pending = [...files];
  const linked: CopilotFile[] = [];
  for (let from = pending.pop(); from; from = pending.pop()) {
    const links = seen.size > LIMITS.folderEntries ? undefined : linksIn(from.document);
    if (!links) linked.push(passedOver(workspace, from.path, { kind: 'past-limit' }));
    for (const { target, start } of links ?? []) {
      const path = paths.resolve(paths.parent(from.path), target);
      if (/^[a-z]+:\//i.test(target) || seen.has(path)) continue;
      seen.add(path);
      const file = await readFile(workspace, path);
      if (isUndetermined(file)) linked.push(file);
      if (!isAttachable(file)) continue;
      const attachment: Attachment = { ...file, link: { from, offset: start } };
      linked.push(attachment);
      if (kindOf(paths.withSlashes(path))) pending.push(attachment);
    }
  }
  return linked;
}
