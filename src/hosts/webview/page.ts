// The page's line to the editor, and what the person has chosen on it.
import type { PageMessage } from './messages';
import type { TableState } from './table';

/** What the editor keeps of the page, also through a reload. By path, so that it outlives new data. */
interface PageState {
  readonly launchFolder?: string;
  readonly zoom?: string;
  readonly picked?: string;
  readonly folderTable?: TableState;
  readonly launchTable?: TableState;
}

declare function acquireVsCodeApi(): {
  postMessage(message: PageMessage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
};

export class Page {
  private readonly editor = acquireVsCodeApi();
  state: PageState = this.editor.getState() ?? {};

  constructor(private readonly redraw: () => void) {}

  change(part: PageState): void {
    this.state = { ...this.state, ...part };
    this.editor.setState(this.state);
    this.redraw();
  }

  send(message: PageMessage): void {
    this.editor.postMessage(message);
  }
}
