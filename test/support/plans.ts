import { runChecks } from '../../src/engine/checks/run-checks';
import { Pacer } from '../../src/engine/model/pacer';
import { takeInventory } from '../../src/engine/project/inventory';
import { holdersOf, scanProject } from '../../src/engine/project/scan';
import { assertCurrent } from '../../src/engine/refactor/plan';

export async function apply({ engine, volume, write }, plan) {
  await assertCurrent(engine.disk, plan);
  for (const { path, after } of plan.changes) {
    if (after === undefined) volume.unlinkSync(path);
    else write(path, after);
  }
  await engine.disk.lookAgain(plan.changes.map(({ path }) => path));
}

export async function survey(machine, folder) {
  const [launch, pacer] = [await machine.launch(folder), new Pacer()];
  const project = await scanProject(launch, pacer);
  return { launch, pacer, project, inventory: await takeInventory(launch, holdersOf(project), pacer) };
}

export async function findingsOf(machine, folder) {
  const { inventory, pacer, project } = await survey(machine, folder);
  return runChecks(inventory, pacer, { project });
}

/** Every file and its text, without folders. */
export const snapshot = ({ volume }) => Object.fromEntries(Object.entries(volume.toJSON()).filter(([, text]) => text !== null));
