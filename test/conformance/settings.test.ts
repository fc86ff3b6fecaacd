import { parseManagedSettings, parseSettings } from '../../src/assistants/claude-code/settings/settings-file';
import { describeCases } from './cases';
import kind from './recorder/kinds/settings.mjs';
import { disagreement } from './settings/disagreement.mjs';

describeCases(kind, async ({ scope, samples, expected }) => {
  const parse = scope === 'managed' ? parseManagedSettings : parseSettings;
  const files = await Promise.all(samples.map((sample) => parse({ source: JSON.stringify(sample) })));
  return samples.flatMap((sample, index) => {
    const found = disagreement(sample, expected[index], files[index]);
    return found ? [`${JSON.stringify(sample)}: ${found}`] : [];
  });
});
