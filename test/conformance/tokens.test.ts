import { resolvedStack } from '../support/machine';
import { describeCases, machineFor } from './cases';
import kind from './recorder/kinds/tokens.mjs';

describeCases(kind, async (spec) => {
  const { loaded } = await resolvedStack(machineFor(spec).engine, { launchFolder: spec.cwd });
  const tokens = Object.fromEntries(loaded.map((entry) => [entry.source.path, entry.tokens]));
  return kind.differences(spec.expected, { tokens });
});
