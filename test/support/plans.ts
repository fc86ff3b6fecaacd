import { assertCurrent } from '../../src/analysis/edits/file-changes';
import { judgePlan } from '../../src/analysis/edits/judge';
import { inspect, toShow } from '../../src/analysis/findings/run-checks';
import { takeInventory } from '../../src/assistants/claude-code/inventory';
import { Pacer } from '../../src/base/pacer';
import { bytesOf } from '../../src/model/plan';
import { Service } from '../../src/service/service';
import { instructionFoldersOf, scanProject } from '../../src/workspace/scan';
import { FEATURES } from './catalog';
import { absolute, APP, loadedPaths, machine, MEMORY } from './machine';

export async function apply({ engine, volume, write }, plan) {
  await assertCurrent(engine.disk, plan);
  for (const { path, before, after, mode } of plan.changes) {
    if (after === undefined) volume.unlinkSync(path);
    else write(path, Buffer.from(bytesOf(after)));
    if (before === undefined && mode !== undefined) volume.chmodSync(path, mode);
  }
  await engine.disk.refresh(plan.changes.map(({ path }) => path));
}

/** Judges the undo of a plan, and applies it. */
export async function undo(machine, plan) {
  const answer = await new Service({ machine: machine.engine }).ask('undo/plan', { launchFolder: APP, ...plan });
  if (answer.plan) await apply(machine, answer.plan);
  return answer;
}

/** The plan, as it arrives in a host. */
export async function judged(machine, draft, folder) {
  return JSON.parse(JSON.stringify(await judgePlan(machine.engine, await machine.launch(folder), await draft)));
}

/** Judges and applies a draft, and gives the plan. */
export async function carryOut(machine, draft, folder) {
  const plan = await judged(machine, draft, folder);
  await apply(machine, plan);
  return plan;
}

export async function survey(machine, folder) {
  const [launch, pacer] = [await machine.launch(folder), new Pacer()];
  const project = await scanProject(launch, pacer);
  return { launch, pacer, project, inventory: await takeInventory(launch, instructionFoldersOf(project), pacer) };
}

export async function findingsOf(machine, folder) {
  const { launch, pacer, project } = await survey(machine, folder);
  const scope = { folders: instructionFoldersOf(project), project, pacer };
  const inventoryFor = async (assistant) =>
    assistant.inventory(await machine.engine.launch(assistant, launch.givenFolder), scope);
  return toShow((await inspect({ site: launch, features: FEATURES, inventoryFor, pacer, project })).findings);
}

/** Every file and its text, without folders. */
export const snapshot = ({ volume }) =>
  Object.fromEntries(Object.entries(volume.toJSON()).filter(([, text]) => text !== null));

/** A machine whose changes are asked of the service, as the editor asks them. */
export function editing(files = {}, variables = {}) {
  const system = machine(files, variables);
  // Each question gets a new service, since a test writes without telling one.
  async function ask(question, { from = APP, ...params } = {}) {
    const service = new Service({ machine: system.engine });
    const answer = await service.ask(question, { launchFolder: absolute(from), ...params });
    return answer && JSON.parse(JSON.stringify(answer));
  }
  return {
    ...system,
    ask,
    async run(name, params) {
      const plan = await ask(`edits/${name}`, params);
      await apply(system, plan);
      return plan;
    },
    /** The short paths of what loads, with `file` if one is given. */
    async loads(file, from) {
      await system.engine.disk.refresh();
      return loadedPaths(await system.stack(file, from));
    },
  };
}

export const inMemory = (files, folder = MEMORY) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const note = (name, body = 'body') =>
  `---\nname: ${name}\ndescription: about ${name}\nmetadata:\n  type: project\n---\n\n${body}\n`;

export const ofCode = async (system, code) => (await findingsOf(system)).filter((finding) => finding.code === code);
