import { canExclude } from '../../assistants/claude-code/describe';
import type { Skipped, Source } from '../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { Layer, LayerScope } from '../../assistants/claude-code/settings/layers';
import { Refusal } from '../../base/refusal';
import type { FileChange, Draft } from '../../model/plan';
import { rewrite } from './file-changes';
import { addToList, removeFromList, setKey } from './json-edits';
import { keepOutOfGit } from './keep-private';

/** The layer to write for a scope: of two local files, the one that wins. */
function layerOf({ layers }: ClaudeLaunch, scope: LayerScope): Layer {
  const layer = layers.findLast((it) => it.scope === scope);
  if (!layer) throw new Refusal(`There are no ${scope} settings here.`);
  return layer;
}

async function editLayer(
  launch: ClaudeLaunch,
  { path, scope, file }: Layer,
  change: (text: string) => string,
): Promise<FileChange[]> {
  const { paths } = launch.disk;
  const problem = file?.problems[0];
  if (problem)
    throw new Refusal(
      `Claude Code ignores ${path}, because ${problem.message} (line ${problem.line}). Fix that first.`,
    );
  const edit = await rewrite(launch.disk, path, change);
  const isNewAndPrivate = scope === 'local' && edit.before === undefined;
  return [...(isNewAndPrivate ? await keepOutOfGit(launch, path, paths.parent(paths.parent(path))) : []), edit];
}

export async function planAutoMemory(launch: ClaudeLaunch, scope: 'local' | 'user', enabled: boolean): Promise<Draft> {
  const layer = layerOf(launch, scope);
  const { decidedBy, enabled: effective } = launch.autoMemory;
  const deciding = launch.layers.findIndex(({ path }) => path === decidedBy?.place?.path);
  const overridden =
    decidedBy &&
    effective !== enabled &&
    (decidedBy.name !== 'autoMemoryEnabled' || deciding > launch.layers.indexOf(layer));
  return {
    title: `Turn auto memory ${enabled ? 'on' : 'off'} for ${scope === 'local' ? 'this project' : 'all projects'}`,
    changes: await editLayer(launch, layer, (text) => setKey(text, 'autoMemoryEnabled', enabled)),
    remarks: overridden
      ? [
          `Here it stays ${effective ? 'on' : 'off'}: ${decidedBy.name} in ${decidedBy.place?.path ?? 'the environment'} overrides that.`,
        ]
      : [],
  };
}

/** Only an absolute path matches, and Claude Code takes an exact one literally, brackets and all. */
export async function planExclude(launch: ClaudeLaunch, source: Source): Promise<Draft> {
  const { paths } = launch.disk;
  if (!canExclude(source)) throw new Refusal('Claude Code does not let managed files or auto memory be excluded.');
  if (launch.excluded([source.path])?.kind === 'excluded') throw new Refusal(`${source.path} is already excluded.`);
  const changes = await editLayer(launch, layerOf(launch, 'local'), (text) =>
    addToList(text, 'claudeMdExcludes', paths.withSlashes(source.path)),
  );
  return { title: `Exclude ${paths.name(source.path)}`, changes };
}

export async function planInclude(launch: ClaudeLaunch, { source, cause }: Skipped): Promise<Draft> {
  const { paths } = launch.disk;
  const layer = cause.kind === 'excluded' ? launch.layers.find(({ path }) => path === cause.place.path) : undefined;
  if (!layer || cause.kind !== 'excluded') throw new Refusal(`${source.path} is not excluded.`);
  if (layer.scope === 'project' || layer.scope === 'managed') {
    throw new Refusal(
      `It is excluded for everyone, by ${cause.pattern} in ${layer.path}. Personal settings cannot take that back.`,
    );
  }
  return {
    title: `Stop excluding ${paths.name(source.path)}`,
    changes: await editLayer(launch, layer, (text) => removeFromList(text, 'claudeMdExcludes', cause.pattern)),
    remarks:
      cause.pattern === paths.withSlashes(source.path)
        ? []
        : [`Every other file that ${cause.pattern} matched loads again too.`],
  };
}
