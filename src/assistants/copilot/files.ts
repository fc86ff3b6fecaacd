// The files that Copilot comes to, and why one is not attached.
import type { WrittenPattern } from '../../formats/memory-document';
import type { Scope, ScopedPath } from '../../model/stack';
import type { FileFault } from '../../workspace/file-system';
import type { Site } from '../../workspace/site';
import { type CopilotDocument, READERS, type ScopeKey, stringsOf } from './document';
import { isForEveryRequest } from './patterns';
import type { SettingName, Settings } from './settings';

/** A workspace folder, as it was opened, with the editor around it. */
export interface Workspace extends Site {
  readonly workspace: string;
  /** The workspace folder and, with a setting, those above it. */
  readonly roots: readonly string[];
  readonly settings: Settings;
}

export type Cause =
  | { readonly kind: 'switched-off' | 'only-listed' | 'location-off'; readonly setting: SettingName }
  | { readonly kind: 'same-file'; readonly as: string }
  | { readonly kind: 'fault'; readonly fault: FileFault }
  | { readonly kind: 'wrong-name' | 'too-deep' | 'no-patterns' | 'no-match' | 'past-limit' }
  | { readonly kind: 'in-subfolder' | 'above-workspace' };

export interface CopilotFile extends ScopedPath {
  readonly document?: CopilotDocument;
  /** For a file of an instructions folder. */
  readonly scopeKey?: ScopeKey;
  /** Why it is not attached, whatever else is. */
  readonly cause?: Cause;
}

export interface Attachment extends CopilotFile {
  readonly document: CopilotDocument;
  readonly pattern?: WrittenPattern;
  readonly link?: { readonly from: Attachment; readonly offset: number };
}

export const isAttachable = (file: CopilotFile): file is Attachment => !!file.document && !file.cause;

export const isUndetermined = ({ cause }: CopilotFile): boolean =>
  cause?.kind === 'past-limit' || (cause?.kind === 'fault' && cause.fault === 'too-large');

/** A rule without `paths` is one for every request. Instructions without `applyTo` are for none. */
export function isAlwaysAttached({ document, scopeKey }: Pick<Attachment, 'document' | 'scopeKey'>): boolean {
  if (!stringsOf(document.scopeKey)) return scopeKey !== 'applyTo';
  return document.patterns.some(({ lines }) => lines.some(isForEveryRequest));
}

export function scopeOf({ disk: { paths }, roots }: Workspace, path: string): Scope {
  if (!roots.some((root) => paths.contains(root, path))) return 'user';
  return paths.name(path).toLowerCase() === 'claude.local.md' ? 'local' : 'project';
}

export async function readFile(workspace: Workspace, path: string, scopeKey?: ScopeKey): Promise<CopilotFile> {
  const { value: document, fault } = await workspace.disk.read(path, READERS[scopeKey ?? 'unscoped']);
  const file = { path, scope: scopeOf(workspace, path), document, scopeKey };
  if (fault) return { ...file, cause: { kind: 'fault', fault } };
  return document.isUndetermined ? { ...file, cause: { kind: 'past-limit' } } : file;
}

export const passedOver = (workspace: Workspace, path: string, cause: Cause): CopilotFile => ({
  path,
  scope: scopeOf(workspace, path),
  cause,
});
