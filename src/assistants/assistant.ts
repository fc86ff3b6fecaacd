import type { Pacer } from '../base/pacer';
import type { WrittenPattern } from '../formats/memory-document';
import type { Loaded, Scope, Stack, Viewpoint } from '../model/stack';
import { USUAL_WORDS, type Words } from '../model/words';
import type { FileLayout } from '../workspace/assistant-files';
import type { KnownMatches } from '../workspace/patterns/line-classes';
import type { Project, ProjectFolder } from '../workspace/scan';
import type { Site } from '../workspace/site';
import type { Instruction, InstructionSource, InventoryScope, NoteFile, Parsed, PatternDialect } from './inventory';

/** An assistant started in a folder. What else it holds is that assistant's own business. */
export interface Launch extends Site {
  /** Absent for an assistant without scoped rules. */
  readonly patterns?: PatternDialect;
  /** Whether the assistant is kept from reading the file at this absolute path. */
  isDenied?(path: string): boolean;
}

export interface Inventory {
  readonly launch: Launch;
  readonly instructions: readonly Instruction[];
  /** The skills and such that have patterns. Few questions need these two, so they are found on demand. */
  readonly scopedDefinitions?: () => Promise<Parsed[]>;
  readonly notes?: () => Promise<NoteFile[]>;
}

export interface StackQuestion {
  /** Absolute. Without it, the launch alone. */
  readonly file?: string;
  readonly viewpoint?: Viewpoint;
  readonly withOrigins?: boolean;
  /** Counting them means going through the text of every rule that does not match. */
  readonly withSkippedTokens?: boolean;
}

export interface ViewpointChoice {
  readonly viewpoint: Viewpoint;
  readonly label: string;
  readonly description?: string;
}

/** A file in which a person writes instructions, whether or not it exists yet. */
export interface MainFile {
  readonly path: string;
  readonly scope: Scope;
}

export interface AddedText extends Pick<Loaded, 'path' | 'name' | 'text' | 'tokens'> {
  /** `text` is the line that lists a skill, whose body loads once it is used. */
  readonly isListed?: boolean;
}

/** What reading a file adds. Files that add the same share one of these. */
export interface Addition {
  readonly parts: readonly AddedText[];
  /** True if a limit of ours kept a file from being judged. */
  readonly undetermined: boolean;
}

export interface Coverage {
  /** One for each of `folder.files`. */
  of(folder: ProjectFolder, pacer: Pacer): Promise<Addition[]>;
}

/** One way in which a read brings an instruction: for each file below `folder`, or for those that `patterns` match. */
export interface Route extends Pick<InstructionSource, 'path' | 'folder'> {
  readonly patterns: readonly WrittenPattern[];
}

/** One coding assistant's rules. */
export interface Assistant<Resolved extends Launch = Launch> {
  readonly id: string;
  readonly name: string;
  readonly layout: FileLayout;
  /** Where they differ from the usual ones. */
  readonly words?: Partial<Words>;
  launch(site: Site, addedFolders: readonly string[]): Promise<Resolved>;
  stack(launch: Resolved, question: StackQuestion): Promise<Stack>;
  viewpoints(launch: Resolved): Promise<ViewpointChoice[]>;
  mainFiles(launch: Resolved): Promise<MainFile[]>;
  inventory(launch: Resolved, scope: InventoryScope): Promise<Inventory>;
  /** The answers of `stack` for a whole project, worked out a folder at a time. Launches may share `known`. */
  coverage(launch: Resolved, known?: KnownMatches): Coverage;
  /**
   * Every route, so that a trial can skip the folders that a change does not reach.
   * Undefined if one of the `changed` files can do more than load by a route or at launch, as settings can.
   */
  routes?(launch: Resolved, scope: InventoryScope, changed: readonly string[]): Promise<Route[] | undefined>;
  /** For one that loads nothing on a read: the launches below `top` that differ from the one above, outer ones first. */
  launchesBelow?(top: Resolved, project: Project, launchIn: (folder: string) => Promise<Resolved>): Promise<Resolved[]>;
}

export const wordsOf = ({ words }: Assistant): Words => ({ ...USUAL_WORDS, ...words });

/** A viewpoint that the launch does not have, such as a subagent that was removed. */
export class UnknownViewpoint extends Error {}
