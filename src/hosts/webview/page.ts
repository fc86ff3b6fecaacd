// The page's line to the editor, and what the person has chosen on it.
import type { PageMessage, PageState } from './messages';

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
