import type { Assistant } from '../assistants/assistant';
import type { KnownAssistant } from '../assistants/roster';

/** What only one assistant has, offered to the analysis that names none. Its functions get that assistant's launches. */
export interface Feature {
  readonly assistant: Assistant;
}

/** A line of the list of assistants. */
export interface SupportedAssistant extends KnownAssistant {
  loadFeature(): Promise<Feature>;
}
