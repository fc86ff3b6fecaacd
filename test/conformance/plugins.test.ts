import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { enabledPlugins } from '../../src/assistants/claude-code/listings/plugins/plugins';
import { describeCases, machineFor } from './cases';
import kind from './recorder/kinds/plugins.mjs';
import { pluginSamplesCase } from './recorder/plugin-samples.mjs';

describeCases(kind, async (recorded) => {
  const { spec, ids } = pluginSamplesCase(recorded.plugins);
  const loading = await enabledPlugins(await machineFor(spec).engine.launch(claudeCode, spec.cwd));
  const verdicts = ids.map((id) => ({ isVoid: !loading.some((plugin) => plugin.id === id) }));
  return kind.differences(recorded.expected, verdicts, recorded);
});
