/** Runs `action` once a burst of calls has gone quiet, or has lasted `longestWait`. */
export class Debouncer {
  private timer: NodeJS.Timeout | undefined;
  private deadline = 0;

  constructor(
    private readonly action: () => void,
    private readonly quiet: number,
    private readonly longestWait = 3000,
  ) {}

  schedule(): void {
    if (!this.timer) this.deadline = Date.now() + this.longestWait;
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.timer = undefined;
        this.action();
      },
      Math.min(this.quiet, this.deadline - Date.now()),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}
