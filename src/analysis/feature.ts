import type { Assistant, Inventory, Launch } from '../assistants/assistant';
import type { Instruction } from '../assistants/inventory';
import type { KnownAssistant } from '../assistants/roster';
import type { Phrase } from '../base/phrase';
import type { WrittenPattern } from '../formats/memory-document';
import type { Hover } from '../model/language';
import type { Memories } from '../model/memories';
import type { Entry, Explanation, Stack } from '../model/stack';
import type { PatternMiss } from '../model/why';
import type { AdviceInput, CostAdvisor } from './cost/advisor';
import type { FileEdits, Past } from './edits/past';
import type { Check } from './findings/finding';
import type { HiddenComments } from './findings/policy/silencing';
import type { ProjectSearch } from './matching-files';
import type { Gathered } from './search/searchable';

/** What only one assistant has, offered to the analysis that names none. Its functions get that assistant's launches. */
export interface Feature {
  readonly assistant: Assistant;
  /** Beside the neutral ones, which every assistant gets. */
  readonly checks?: readonly Check[];
  /** Those that can find more when it starts in a package. Without this list, `launchFolders` does not apply to it. */
  readonly launchChecks?: readonly Check[];
  /** Where in this file it gets no comments, so that one can silence a finding. */
  readonly hiddenComments?: (inventory: Inventory, path: string) => HiddenComments | undefined;
  /** Whether its transcripts are read, to count how often each instruction was used. */
  readonly countsUse?: boolean;
  /** Whether Reorganise File has homes for its text. */
  readonly canReorganise?: boolean;

  /** What it says of an instruction beyond the neutral words, above all why one never loads. */
  describe?(instruction: Instruction, inventory: Inventory): Partial<Entry>;
  /** What a pattern really matches. `base` is the rule's folder, in words. */
  describePattern?(pattern: WrittenPattern, base: string): Omit<Hover, 'range'>;
  /** Where the patterns of the instruction at `path` miss `file`, and changes that may make it load. */
  explainMiss?(launch: Launch, file: string | undefined, path: string, search?: ProjectSearch): Promise<PatternMiss>;
  /** For a file that no stack lists, and that the assistant can still come to. */
  explainUnlisted?(launch: Launch, stack: Stack, path: string): Promise<Explanation | undefined>;
  costAdvisor?(input: AdviceInput): Promise<CostAdvisor>;

  /** What a search looks through in place of the inventory's texts. `folders` may hold instructions. */
  instructionTexts?(inventory: Inventory, folders: readonly string[]): Promise<Gathered[]>;
  /** The notes that the assistant writes itself. */
  noteTexts?(launch: Launch): Promise<Gathered[]>;
  /** The items with `phrase` in stores too large to hand over whole, at most `most` from each. */
  storeTexts?(launch: Launch, phrase: Phrase, most: number): Promise<Gathered[]>;

  /** Memories that only the assistant writes, which a person can look at but not edit. */
  readonly memories?: {
    list(launch: Launch): Promise<Memories>;
    read(launch: Launch, path: string): Promise<string>;
  };

  /** What else has to follow a rename, such as imports. The inventory's patterns and the paths in texts follow anyway. */
  followMoves?(past: Past): Promise<FileEdits[]>;
}

/** A line of the list of assistants. */
export interface SupportedAssistant extends KnownAssistant {
  loadFeature(): Promise<Feature>;
}
