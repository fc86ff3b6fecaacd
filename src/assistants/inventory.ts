// An assistant's instructions in a whole project, in terms that hold for every assistant.
import type { Pacer } from '../base/pacer';
import type { MemoryDocument, Mention, WrittenPattern } from '../formats/memory-document';
import type { Flaw } from '../formats/pattern-flaws';
import type { Cut, Scope } from '../model/stack';
import type { Matcher } from '../workspace/patterns/matcher';
import type { Project } from '../workspace/scan';
import type { Site } from '../workspace/site';

export interface InstructionSource {
  /** As the assistant names it. */
  readonly path: string;
  readonly scope: Scope;
  /** The folder that it speaks for, and that its patterns are relative to: `pkg` for `pkg/.claude/rules/a.md`. */
  readonly folder: string;
  /** Where it stands among the instructions, if `path` is the target of a link there. */
  readonly linkPath?: string;
  /** The place that pulls it in, if another file does. */
  readonly import?: { readonly by: InstructionSource; readonly document: MemoryDocument; readonly mention: Mention };
}

/** One instruction file, whichever file the assistant works on. */
export interface Instruction {
  readonly source: InstructionSource;
  /** `folder`: with work in its folder. `pattern`: with a file that matches. */
  readonly when: 'launch' | 'folder' | 'pattern' | 'never';
  readonly tokens: number;
  /** Its text and patterns as this assistant reads them. Absent if it was not read. */
  readonly document?: MemoryDocument;
  readonly cut?: Cut;
}

/** A note that the assistant keeps for itself, or the index of such notes. */
export interface NoteFile {
  readonly path: string;
  readonly isIndex: boolean;
  readonly servesOtherProjects: boolean;
}

/** How far an inventory looks beyond the launch folder. */
export interface InventoryScope {
  /** Those that may hold instructions. */
  readonly folders: readonly string[];
  /** Absent before a scan. */
  readonly project?: Project;
  readonly pacer: Pacer;
}

/** A rule, a skill or any other file with its text. */
export interface Parsed {
  readonly source: InstructionSource;
  readonly document: MemoryDocument;
}

/** How an assistant reads the patterns of its rules. */
export interface PatternDialect {
  readonly name: string;
  /** For paths relative to the folder `base`. `lines` are those of written patterns, or lines in their syntax. */
  matcher(lines: readonly string[], base: string): Matcher;
  /** The lines of a pattern, for a dialect in which they differ from its text. */
  expand?(pattern: string): string[];
  /** What can be seen to be wrong without looking at any file. */
  flawOf(pattern: WrittenPattern): Flaw | undefined;
  /** A pattern for this path and no other name. */
  literal(path: string): string;
  /** The pattern, tied to the base folder where the dialect can say so. */
  anchored(pattern: string): string;
}

/** The instructions that reach the assistant at some point, and whose text was read. Indexes of notes are not among them. */
export const loadingFiles = <Item extends Instruction>(inventory: {
  readonly instructions: readonly Item[];
}): (Item & Parsed)[] =>
  inventory.instructions.filter(
    (it): it is Item & Parsed => !!it.document && it.when !== 'never' && it.source.scope !== 'auto-memory',
  );

/** The instruction that the file at `path` is, under any of its names. */
export async function findInInventory<Item extends Instruction>(
  { launch: { disk }, instructions }: { readonly launch: Site; readonly instructions: readonly Item[] },
  path: string,
): Promise<Item | undefined> {
  const named = instructions.find(({ source }) => disk.paths.same(source.path, path));
  if (named?.document) return named;
  const realPath = await disk.realPathOf(path);
  for (const instruction of instructions) {
    if (instruction.document && disk.paths.same((await disk.locate(instruction.source.path)).realPath, realPath))
      return instruction;
  }
  return named;
}
