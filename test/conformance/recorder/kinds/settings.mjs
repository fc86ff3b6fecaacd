// A case with `samples` records what Claude Code takes from each of them, as the settings file of `scope`.
import { isDeepStrictEqual } from 'node:util';

export default {
  program: 'claude',
  takes: (spec) => Array.isArray(spec.samples),
  record: async (spec, run) => ({ expected: await run('settings-case.mjs', spec) }),
  differences: (recorded, now, { samples }) =>
    samples.flatMap((sample, index) => {
      const [before, after] = [recorded[index], now[index]];
      const isSame = before?.isVoid === after.isVoid && isDeepStrictEqual(before.kept, after.kept);
      return isSame ? [] : [`${JSON.stringify(sample)}: ${JSON.stringify(after)}`];
    }),
};
