import type { Feature } from '../../analysis/feature';
import type { CheckRequest } from '../../analysis/findings/run';
import type { Project } from '../../workspace/scan';
import { type At, type Context, launchAt } from '../context';
import { inventoryOf } from '../inventory';

export interface CheckParams extends At {
  /** Leaves out the checks that need the project's files, and so needs no scan. */
  readonly quick?: boolean;
}

export const loadFeatures = ({ assistants }: Pick<Context, 'assistants'>): Promise<Feature[]> =>
  Promise.all(assistants.known.map((known) => known.loadFeature()));

/** A check of the launch folder, of `project` if it was scanned, and of the folders of `files`. */
export async function checkRequest(
  context: Context,
  at: At,
  project: Project | undefined,
  files: readonly string[] = [],
): Promise<CheckRequest> {
  return {
    site: await context.engine.site(at.launchFolder),
    features: await loadFeatures(context),
    async inventoryFor(assistant) {
      const { launch } = await launchAt(context, { ...at, assistant: assistant.id });
      return inventoryOf(context, assistant, launch, project, files);
    },
    pacer: context.pacer,
    project,
  };
}
