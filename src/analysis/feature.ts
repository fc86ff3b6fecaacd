import type { Assistant } from '../assistants/assistant';
import type { Inventory } from '../assistants/inventory';
import type { KnownAssistant } from '../assistants/roster';
import type { Check } from './findings/finding';
import type { HiddenComments } from './findings/policy/silencing';

/** What only one assistant has, offered to the analysis that names none. Its functions get that assistant's launches. */
export interface Feature {
  readonly assistant: Assistant;
  /** Beside the neutral ones, which every assistant gets. */
  readonly checks?: readonly Check[];
  /** Those that can find more when it starts in a package. Without this list, `launchFolders` does not apply to it. */
  readonly launchChecks?: readonly Check[];
  /** Where in this file it gets no comments, so that one can silence a finding. */
  readonly hiddenComments?: (inventory: Inventory, path: string) => HiddenComments | undefined;
}

/** A line of the list of assistants. */
export interface SupportedAssistant extends KnownAssistant {
  loadFeature(): Promise<Feature>;
}
