import { codexDifferences } from '../codex-outcome.mjs';

export default {
  program: 'codex',
  takes: (spec) => spec.assistant === 'codex',
  record: (spec, run) => run('record-codex-case.mjs', spec),
  differences: codexDifferences,
};
