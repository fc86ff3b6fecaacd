// A case with `tokens: true` records what `/context` counts for each memory file.
import { memoryTokensIn } from '../release.mjs';

const TOLERANCE = 0.1;

export default {
  program: 'claude',
  takes: (spec) => spec.tokens === true,
  async record(spec, run) {
    const { report } = await run('context-case.mjs', spec);
    return { expected: { tokens: Object.fromEntries(memoryTokensIn(report)) } };
  },
  differences: (recorded, now) =>
    Object.entries(recorded.tokens)
      .filter(([file, tokens]) => !(Math.abs(now.tokens[file] / tokens - 1) <= TOLERANCE))
      .map(([file, tokens]) => `${file}: ${now.tokens[file]} tokens, recorded ${tokens}`),
};
