const SLICE_MILLISECONDS = 15;

/** Cuts long work into slices, so that the editor stays responsive and the work can be cancelled. */
export class Pacer {
  private sliceEnd = Date.now() + SLICE_MILLISECONDS;

  constructor(private readonly signal?: AbortSignal) {}

  async pause(): Promise<void> {
    if (Date.now() > this.sliceEnd) {
      await new Promise((resolve) => setImmediate(resolve));
      this.sliceEnd = Date.now() + SLICE_MILLISECONDS;
    }
    this.signal?.throwIfAborted();
  }
}
