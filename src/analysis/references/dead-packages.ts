// The packages that a command picks, as `--filter @shop/web` does, and that the project does not have.
import { groupBy } from '../../base/collections';
import { tellsOfRemoval } from '../../formats/removal-words';
import type { ScriptCall } from '../../formats/script-calls';
import { trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';
import { type DeadReference, hasSubmodules, MADE_UP_NAME } from './dead-reference';
import { readAllScriptFiles } from './project-scripts';
import type { ReferringFile } from './referring-files';

const SCOPE_OF_ONE_PACKAGE = /^@[\w-]+\/(?=[a-z\d-]+$)/;

const STAND_IN = /\/(pkg|package|app|module|plugin|service|x)$/;

/** Only a name in the project's own scope counts. It is a hint, since the package may be one to come. */
export async function findDeadPackages(
  site: Site,
  file: ReferringFile,
  calls: readonly ScriptCall[],
): Promise<DeadReference[]> {
  const dead: DeadReference[] = [];
  for (const [name, group] of groupBy(calls, ({ workspace = '' }) => workspace)) {
    const scope = SCOPE_OF_ONE_PACKAGE.exec(name)?.[0];
    if (!scope || MADE_UP_NAME.test(name) || STAND_IN.test(name) || hasSubmodules(await trackedFiles(site))) continue;
    const own = (await readAllScriptFiles(site, 'package')).flatMap(({ packageName }) => packageName ?? []);
    if (own.includes(name) || !own.some((it) => it.startsWith(scope))) continue;
    const spans = group
      .map(({ span }) => span)
      .filter((span) => !tellsOfRemoval(file.text.source, span) && file.references.isInCode(span));
    dead.push({ file, spans, isDoubtful: true, message: `The project has no package ${name}.` });
  }
  return dead;
}
