// The findings that need only one file and the scan. In a large project they are ready long before the rest.
import { checksFor } from '../../analysis/findings/catalog';
import { SECRETS } from '../../analysis/findings/repository/shared-secrets';
import { inspect, toShow } from '../../analysis/findings/run-checks';
import type { Inventory } from '../../assistants/assistant';
import type { InventoryScope, Parsed } from '../../assistants/inventory';
import { type Finding, plainFinding } from '../../model/finding';
import { type Context, fileIn, type FileParams, launchAt, type Started } from '../context';
import { instructionFoldersAround } from '../inventory';
import { type CheckParams, checkRequest } from './request';

export interface FirstFindings {
  /** The file has no other findings of these. */
  readonly codes: readonly string[];
  readonly findings: readonly Finding[];
}

const NOTHING_YET: FirstFindings = { codes: [], findings: [] };

async function inventoryOfOne({ assistant, launch }: Started, scope: InventoryScope, path: string): Promise<Inventory> {
  const inventory = await assistant.inventory(launch, scope);
  const isIt = ({ source }: Pick<Parsed, 'source'>): boolean => launch.disk.paths.same(source.path, path);
  return {
    ...inventory,
    instructions: inventory.instructions.filter(isIt),
    scopedDefinitions: async () => (await inventory.scopedDefinitions?.())?.filter(isIt) ?? [],
  };
}

/** Only of a scoped rule. Whether another file loads may depend on folders that are not looked at here. */
export async function first(context: Context, params: CheckParams & FileParams): Promise<FirstFindings> {
  const started = await launchAt(context, { ...params, assistant: undefined });
  const { launch } = started;
  const path = fileIn(launch, params.file);
  const project = params.quick ? undefined : await context.scans.unlessCancelled(launch);
  const scope = { folders: await instructionFoldersAround(launch, [path]), project, pacer: context.pacer };
  const inventory = await inventoryOfOne(started, scope, path);
  if (!inventory.instructions.some(({ when }) => when === 'pattern')) return NOTHING_YET;
  // A secret hides the other findings on its line, and it takes the whole check to judge one.
  if ((await launch.disk.read(path, SECRETS)).value?.length) return NOTHING_YET;

  const request = await checkRequest(context, params, project);
  const checks = request.features.flatMap(checksFor).filter(({ needsOnlyItsFile }) => needsOnlyItsFile);
  const codes = [...new Set(checks.map(({ code }) => code))];
  const { findings } = await inspect({
    ...request,
    picks: (check) => checks.includes(check),
    inventoryFor: async (assistant) =>
      assistant === started.assistant
        ? inventory
        : inventoryOfOne(await launchAt(context, { ...params, assistant: assistant.id }), scope, path),
  });
  const own = toShow(findings).filter(({ code }) => codes.includes(code));
  return { codes, findings: own.map(plainFinding) };
}
