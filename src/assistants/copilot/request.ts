// What VS Code attaches to one chat request.
import { memoize } from '../../base/cache';
import { uniqueBy } from '../../base/collections';
import { type Attachment, type CopilotFile, isAlwaysAttached, isAttachable, isUndetermined } from './files';
import type { CopilotLaunch } from './launch';
import { findMatch, uriPathOf } from './patterns';

export interface Request {
  /** In VS Code's order. */
  readonly attached: readonly Attachment[];
  readonly passedOver: readonly CopilotFile[];
}

/** The pattern files, each with the pattern that matches the attached file, or with its cause. */
export function matchFiles(launch: CopilotLaunch, file: string | undefined): CopilotFile[] {
  const uriPath = file && uriPathOf(launch, file);
  return launch.patternFiles.map((it): CopilotFile | Attachment => {
    if (!isAttachable(it) || isAlwaysAttached(it)) return it;
    const pattern = uriPath ? findMatch(it.document.patterns, uriPath) : undefined;
    if (pattern === 'undetermined') return { ...it, cause: { kind: 'past-limit' } };
    return pattern ? { ...it, pattern } : { ...it, cause: { kind: 'no-match' } };
  });
}

async function withLinks(launch: CopilotLaunch, files: readonly CopilotFile[]): Promise<readonly CopilotFile[]> {
  if (!launch.settings.get('chat.includeReferencedInstructions')) return files;
  const { followLinks } = await import('./links');
  return [...files, ...(await followLinks(launch, files.filter(isAttachable)))];
}

/** `matched` is the result of `matchFiles`. */
export async function makeRequest(launch: CopilotLaunch, matched: readonly CopilotFile[]): Promise<Request> {
  const { mainFiles, gaps } = launch;
  const ownFiles = mainFiles.filter(({ hasLinks }) => hasLinks);
  const all = [...(await withLinks(launch, matched)), ...(await withLinks(launch, ownFiles)), ...mainFiles, ...gaps];
  const attached = uniqueBy(all.filter(isAttachable), ({ path }) => path);
  const attachedPaths = new Set(attached.map(({ path }) => path));
  const others = all.filter((it) => isUndetermined(it) || !attachedPaths.has(it.path));
  return { attached, passedOver: uniqueBy(others, ({ path }) => path) };
}

/** A request with no file attached. */
export const bareRequest = memoize((launch: CopilotLaunch) => makeRequest(launch, matchFiles(launch, undefined)));

/** What attaching a file adds to the bare request. */
export async function addedBy(launch: CopilotLaunch, { attached }: Request): Promise<Attachment[]> {
  const always = new Set((await bareRequest(launch)).attached.map(({ path }) => path));
  return attached.filter(({ path }) => !always.has(path));
}
