import { type Layer, statementOf } from './layers';

export interface StartFailure {
  readonly problem: string;
  /** Absent if no file is to blame. */
  readonly layer?: Layer;
  readonly offset?: number;
}

export const failureAt = (layer: Layer, keys: readonly string[], problem: string): StartFailure => ({
  problem,
  layer,
  offset: statementOf({ layer, keys })?.keySpan.start,
});
