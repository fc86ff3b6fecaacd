import { isDeepStrictEqual } from 'node:util';

const compare = (what, recorded, now) =>
  isDeepStrictEqual(recorded, now) ? [] : [`${what}: recorded ${JSON.stringify(recorded)}, now ${JSON.stringify(now)}`];

export default {
  program: 'copilot',
  takes: (spec) => spec.assistant === 'copilot',
  record: async (spec, run) => ({ expected: await run('record-copilot-case.mjs', spec) }),
  differences: (recorded, now, spec) => [
    ...compare('with no file', recorded.launch, now.launch),
    ...spec.reads.flatMap((file) => compare(`with ${file}`, recorded.onRead[file], now.onRead[file])),
    ...compare('listed', recorded.onDemand, now.onDemand),
  ],
};
