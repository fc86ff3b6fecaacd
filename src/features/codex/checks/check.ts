import { isSideFolder } from '../../../analysis/findings/expected-places';
import type { Check, CheckInput } from '../../../analysis/findings/finding';
import type { CodexEntry } from '../../../assistants/codex/entries';
import type { CodexInventory } from '../../../assistants/codex/inventory';
import type { CodexLaunch } from '../../../assistants/codex/launch';
import { filterAsync } from '../../../base/collections';
import type { FileText } from '../../../workspace/file-system';

export type CodexInput = CheckInput<CodexInventory>;

export type CodexCheck = Check<CodexInput>;

/** An AGENTS.md, or a file in its place, whose text was read, with what one launch does with it. */
export type InstructionFile = CodexEntry & { readonly file: FileText; readonly launch: CodexLaunch };

export const instructionFilesOf = (launch: CodexLaunch): InstructionFile[] =>
  launch.outcomes.flatMap((it) => (it.kind === 'instructions' && it.file ? [{ ...it, file: it.file, launch }] : []));

/** The launches in folders where someone may start Codex. */
export const findLikelyLaunches = ({ launch, launches }: CodexInput): Promise<CodexLaunch[]> =>
  filterAsync(launches, async ({ folder }) => !(await isSideFolder(launch, folder)));
