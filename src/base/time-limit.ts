import { createContext, Script } from 'node:vm';
import { LIMITS } from './limits';

const SHORTEST_MILLISECONDS = 50;
const FORGET_AFTER_MILLISECONDS = 30_000;

let runner: { script: Script; context: { work?: () => unknown } } | undefined;
let overruns = 0;
let lastOverrun = 0;

/**
 * Runs our own `work` on untrusted text, and gives undefined if it outlasts the time limit or the call stack.
 * `vm` is here for its timer alone: nothing else can stop a regular expression that backtracks.
 * Each overrun halves the limit for a while, so that many hostile files cost little more than one.
 */
export function withinTimeLimit<T>(work: () => T): T | undefined {
  runner ??= { script: new Script('work()'), context: createContext({}) };
  if (Date.now() - lastOverrun > FORGET_AFTER_MILLISECONDS) overruns = 0;
  runner.context.work = work;
  try {
    const timeout = Math.max(SHORTEST_MILLISECONDS, Math.floor(LIMITS.stepMilliseconds / 2 ** overruns));
    return runner.script.runInContext(runner.context, { timeout }) as T;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    overruns += 1;
    lastOverrun = Date.now();
    return undefined;
  } finally {
    runner.context.work = undefined;
  }
}
