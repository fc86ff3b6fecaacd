// A case with `plugins` records which of those samples load. plugin-samples.mjs says what a sample is.

const voidDifferences = (recorded, verdicts, { plugins }) =>
  plugins.flatMap((sample, index) => {
    const { isVoid } = verdicts[index];
    return recorded[index]?.isVoid === isVoid ? [] : [`${JSON.stringify(sample)}: ${isVoid ? 'void' : 'loads'}`];
  });

export default {
  program: 'claude',
  takes: (spec) => Array.isArray(spec.plugins),
  record: async (spec, run) => ({ expected: await run('plugins-case.mjs', spec) }),
  differences: voidDifferences,
};
