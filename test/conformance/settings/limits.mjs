// From the numbers or strings that a key accepted and refused, to the limit that tells them apart.
import { fromSource } from '../from-source.mjs';

const { STRING_FORMATS } = await fromSource('assistants/claude-code/settings/string-formats.ts');

/** The whole number nearest to `refused` that is still accepted. */
async function edgeBetween(accepted, refused, accepts) {
  const middle = Math.round((accepted + refused) / 2);
  if (Math.abs(accepted - refused) <= 1) return accepted;
  return (await accepts(middle)) ? edgeBetween(middle, refused, accepts) : edgeBetween(accepted, middle, accepts);
}

export async function numberLimit(accepted, refused, accepts) {
  const whole = accepted.every(Number.isInteger) && refused.some((number) => !Number.isInteger(number));
  const outside = whole ? refused.filter(Number.isInteger) : refused;
  const [lowest, highest] = [Math.min(...accepted), Math.max(...accepted)];
  const under = outside.findLast((number) => number < lowest);
  const over = outside.find((number) => number > highest);
  const limit = whole ? { whole } : {};
  if (under !== undefined && !Number.isInteger(lowest)) limit.above = under;
  else if (under !== undefined) limit.min = await edgeBetween(lowest, under, accepts);
  if (over !== undefined) limit.max = await edgeBetween(highest, over, accepts);
  return limit;
}

/** Only formats that refuse nothing that Claude Code accepted, and of those as few as will do. */
export function stringLimit(accepted, refused, isChoice) {
  if (isChoice) return { oneOf: accepted };
  const refusedBy = (name) => refused.filter((text) => !STRING_FORMATS[name].accepts(text));
  const [best] = Object.keys(STRING_FORMATS)
    .filter((name) => accepted.every(STRING_FORMATS[name].accepts) && refusedBy(name).length)
    .sort((a, b) => refusedBy(b).length - refusedBy(a).length);
  if (!best) return {};
  const { formats = [] } = stringLimit(accepted, refused.filter(STRING_FORMATS[best].accepts));
  return { formats: [best, ...formats] };
}
