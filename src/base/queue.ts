/** Runs tasks one after another. One that fails does not stop the next. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    return (this.last = this.last.then(task, task));
  }
}
