import { copilot } from '../../src/assistants/copilot/assistant';
import { noticesOf } from '../../src/assistants/copilot/listing';
import { byCodeUnit } from '../../src/base/text';
import { arrivingAt } from '../../src/model/stack';
import { describeCases, machineFor } from './cases';
import kind from './recorder/kinds/copilot.mjs';

async function predict(spec) {
  const launch = await machineFor(spec).engine.launch(copilot, spec.cwd);
  const attached = async (when, file) =>
    arrivingAt((await copilot.stack(launch, { file })).loaded, when).map(({ path }) => ({ path }));
  const onRead = {};
  for (const file of spec.reads) onRead[file] = await attached('read', file);
  const onDemand = noticesOf(launch)
    .map(({ file: { path }, applyTo, description }) => ({ path, applyTo, description }))
    .sort((a, b) => byCodeUnit(a.path, b.path));
  return JSON.parse(JSON.stringify({ launch: await attached('launch'), onRead, onDemand }));
}

describeCases(kind, async (spec) => kind.differences(spec.expected, await predict(spec), spec));
