// A place in an otherwise valid JSON file, where the probe can put any value and see what becomes of it.

export const KEPT = 'kept';
export const VOIDS = 'voids';

/** Answers for one sample at a time, and sends all that were asked for together to one run of Claude Code. */
function inBatches(judgeAll) {
  let waiting = [];
  async function flush() {
    const batch = waiting;
    waiting = [];
    const verdicts = await judgeAll(batch.map(({ sample }) => sample));
    batch.forEach(({ resolve }, index) => resolve(verdicts[index]));
  }
  return (sample) => new Promise((resolve) => waiting.push({ sample, resolve }) === 1 && setImmediate(flush));
}

export class Spot {
  /** `judgeAll` gives a verdict on each of many whole files. */
  static root(judgeAll) {
    return new Spot([], inBatches(judgeAll));
  }

  constructor(path, ask) {
    this.path = path;
    this.ask = ask;
  }

  /** The nearest name, for a place in a list too. */
  get key() {
    return this.path.findLast((step) => typeof step === 'string');
  }

  /** The spot at `step` in the list or object `around`. */
  inside(around, step) {
    const withValue = (value) =>
      Array.isArray(around) ? around.toSpliced(step, 0, value) : { ...around, [step]: value };
    return new Spot([...this.path, step], (value) => this.ask(withValue(value)));
  }

  /** The `outcome` is KEPT, VOIDS, or how many levels above the value lies what was dropped: 0 for itself. */
  async try(value) {
    const verdict = await this.ask(value);
    if (verdict.isVoid) return { value, outcome: VOIDS };
    let { kept } = verdict;
    for (const [depth, step] of this.path.entries()) {
      kept = kept?.[step];
      if (kept === undefined) return { value, outcome: this.path.length - depth - 1 };
    }
    return { value, outcome: KEPT, kept };
  }

  async keeps(value) {
    return (await this.try(value)).outcome === KEPT;
  }
}
