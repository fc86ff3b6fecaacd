// What the VS Code extension and the server say to each other beyond the standard protocol.
import type { Editor } from '../../base/environment';
import type { Viewpoint } from '../../model/stack';
import type { Question } from '../../service/service';

export const SOURCE = 'Memory Stack';

/** The code of a response error whose message is meant for the user. */
export const REFUSED = 1;

/** Opens a place and keeps the stack on show. The only command that a hover may link to. */
export const VISIT = 'memoryStack.visit';

export const METHODS = {
  /** Request: any question of the service. */
  ask: 'memoryStack/ask',
  /** Request: look at the disk now. */
  refresh: 'memoryStack/refresh',
  /** Request: scan, check, and publish. Gives the count of findings. */
  check: 'memoryStack/check',
  /** To the server: a `View`. */
  view: 'memoryStack/view',
  /** To the server: the URIs of the documents with unsaved text. */
  unsaved: 'memoryStack/unsaved',
  /** To the client: any answer may be different now. */
  changed: 'memoryStack/changed',
  /** To the client: whether a slow scan is under way. */
  scanning: 'memoryStack/scanning',
} as const;

export interface AskParams {
  readonly question: Question;
  readonly params: unknown;
}

/** Wrapped, since the protocol would turn a bare `undefined` into `null`. */
export interface AskResult {
  readonly answer?: unknown;
}

/** How the user has chosen to look at things. */
export interface View {
  /** The launch folder that was chosen for each workspace folder. */
  readonly chosenFolders?: Readonly<Record<string, string | undefined>>;
  /** The workspace folder that stands in for a file that lies in none. */
  readonly lastFolder?: string;
  readonly assistant?: string;
  readonly viewpoint?: Viewpoint;
}

/** Only the VS Code extension sends these. It has commands of its own, and says which documents are unsaved. */
export interface ExtensionOptions {
  /** The editor's value for each key in the manifest's `assistantSettings`. */
  readonly assistantSettings: Readonly<Record<string, unknown>>;
  readonly editor?: Editor;
  readonly trusted: boolean;
}
