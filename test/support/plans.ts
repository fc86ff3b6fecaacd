import { assertCurrent } from '../../src/analysis/edits/file-changes';
import { runChecks } from '../../src/analysis/findings/run-checks';
import { takeInventory } from '../../src/assistants/claude-code/inventory';
import { Pacer } from '../../src/base/pacer';
import { instructionFoldersOf, scanProject } from '../../src/workspace/scan';

export async function apply({ engine, volume, write }, plan) {
  await assertCurrent(engine.disk, plan);
  for (const { path, after } of plan.changes) {
    if (after === undefined) volume.unlinkSync(path);
    else write(path, after);
  }
  await engine.disk.refresh(plan.changes.map(({ path }) => path));
}

export async function survey(machine, folder) {
  const [launch, pacer] = [await machine.launch(folder), new Pacer()];
  const project = await scanProject(launch, pacer);
  return { launch, pacer, project, inventory: await takeInventory(launch, instructionFoldersOf(project), pacer) };
}

export async function findingsOf(machine, folder) {
  const { inventory, pacer, project } = await survey(machine, folder);
  return runChecks(inventory, pacer, { project });
}

/** Every file and its text, without folders. */
export const snapshot = ({ volume }) =>
  Object.fromEntries(Object.entries(volume.toJSON()).filter(([, text]) => text !== null));
