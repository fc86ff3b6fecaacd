import type { ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { CodexEntry } from '../../../assistants/codex/entries';
import type { CodexLaunch } from '../../../assistants/codex/launch';
import type { Engine } from '../../../assistants/engine';
import type { Pacer } from '../../../base/pacer';
import type { FileText } from '../../../workspace/file-system';
import type { Project } from '../../../workspace/scan';

export interface CodexSubject {
  readonly launch: CodexLaunch;
  /** That one, and one for each folder below it in which a launch differs from its parent's. Outer ones come first. */
  readonly launches: readonly CodexLaunch[];
  /** What Claude Code gets in the same folder. */
  readonly claude: ClaudeInventory;
  readonly unreadableFolders: readonly string[];
}

export interface SubjectOptions {
  readonly inventory: ClaudeInventory;
  readonly project?: Project;
  readonly pacer: Pacer;
  /** False to judge the repository alone, as if it were trusted. */
  readonly personal: boolean;
}

export async function codexSubject(
  engine: Pick<Engine, 'site'>,
  { inventory, project, pacer, personal }: SubjectOptions,
): Promise<CodexSubject> {
  const { resolveLaunch } = await import('../../../assistants/codex/launch');
  const { launchesBelow } = await import('../../../assistants/codex/launches-below');
  const launchIn = async (folder: string): Promise<CodexLaunch> => {
    await pacer.pause();
    return resolveLaunch(await engine.site(folder));
  };
  const launch = await launchIn(inventory.launch.folder);
  const below = project ? await launchesBelow(launch, project, launchIn) : [];
  const unreadableFolders = project?.unreadableFolders ?? [];
  return { launch, launches: [launch, ...below], claude: inventory, unreadableFolders };
}

/** An AGENTS.md, or a file in its place, whose text was read, with what one launch does with it. */
export type InstructionFile = CodexEntry & { readonly file: FileText; readonly launch: CodexLaunch };

export const instructionFilesOf = (launch: CodexLaunch): InstructionFile[] =>
  launch.outcomes.flatMap((it) => (it.kind === 'instructions' && it.file ? [{ ...it, file: it.file, launch }] : []));
