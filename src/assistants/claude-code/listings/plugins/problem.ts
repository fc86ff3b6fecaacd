import type { Place } from '../../../../model/stack';
import { describeFlaw, type WrongValue } from '../../settings/wrong-values';
import type { JsonValue } from './json-file';

/** What makes Claude Code reject one of the files that describe plugins. */
export interface Problem {
  readonly problem: string;
  readonly place: Place;
}

export const problemAt = (json: JsonValue, problem: string): Problem => ({ problem, place: json.place() });

export const notAnObject = (json: JsonValue): Problem =>
  problemAt(json, json.value === undefined ? 'it is not strict JSON' : 'it is not a JSON object');

/** The first of the wrong values in `json` that voids it. */
export function firstVoiding(json: JsonValue, wrongValues: Iterable<WrongValue>): Problem | undefined {
  for (const wrong of wrongValues) {
    if (wrong.consequence === 'voids') return problemAt(json.at(...wrong.keys), describeFlaw(wrong));
  }
  return undefined;
}
