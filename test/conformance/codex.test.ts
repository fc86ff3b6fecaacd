import { codex } from '../../src/assistants/codex/assistant';
import { describeCases, machineFor } from './cases';
import { outcomeOf } from './recorder/codex-outcome.mjs';
import kind from './recorder/kinds/codex.mjs';

function partOf({ scope, kind }) {
  if (scope === 'auto-memory') return 'memory';
  return kind === 'instructions' ? 'instructions' : 'configured';
}

async function predict(spec) {
  const launch = await machineFor(spec).engine.launch(codex, spec.cwd);
  const { loaded, listed, failsToStart } = await codex.stack(launch, {});
  if (failsToStart) return { failsToStart: failsToStart.sentence };
  const texts = { instructions: '', memory: '', configured: '' };
  for (const entry of loaded) texts[partOf(entry)] += `${entry.text}\n`;
  return { ...outcomeOf(texts), listed: listed.map(({ text }) => text) };
}

describeCases(kind, async (spec) => kind.differences(spec.expected, await predict(spec)));
