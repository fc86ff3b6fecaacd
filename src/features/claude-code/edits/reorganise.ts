// Gives any number of a file's sections a home, in one draft.
import { addToInnerList } from '../../../analysis/edits/json-edits';
import type { JudgeOptions } from '../../../analysis/edits/judge';
import { shortName } from '../../../analysis/edits/short-name';
import { findSpareCopies } from '../../../analysis/edits/spare-copies';
import type { Source } from '../../../assistants/claude-code/entries';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import type { Engine } from '../../../assistants/engine';
import { asRefusal, Refusal } from '../../../base/refusal';
import type { Span } from '../../../base/text';
import type { Home } from '../../../model/home';
import { type Draft, type DraftPart, extended, type FileChange } from '../../../model/plan';
import { planClaudeFile } from './claude-files';
import { findTarget } from './homes';
import { isSharedFile, planRelocations, readDocument, type Relocation } from './relocation';
import { editLayer, layerOf } from './settings';

export interface Placement {
  readonly span: Span;
  readonly title: string;
  readonly home: Home;
}

const PERMISSION_RULE = /^[A-Za-z][\w*-]*(?:\(.+\))?$/;

/** In the settings of those who get the text. */
async function addDenyRules(launch: ClaudeLaunch, from: Source, rules: readonly string[]): Promise<FileChange[]> {
  if (!rules.length) return [];
  const wrong = rules.find((rule) => !PERMISSION_RULE.test(rule));
  if (wrong !== undefined) throw new Refusal(`"${wrong}" is no permission rule, such as Bash(git push *).`);
  const isPersonal = from.scope === 'local' || (launch.git && !(await isSharedFile(launch, from.path)));
  const projectScope = isPersonal ? 'local' : 'project';
  const add = (text: string, rule: string): string => addToInnerList(text, 'permissions', 'deny', rule);
  const layer = layerOf(launch, from.scope === 'user' ? 'user' : projectScope);
  return editLayer(launch, layer, (text) => rules.reduce(add, text));
}

/** A first CLAUDE.local.md in the launch folder imports the AGENTS.md that it would switch off. */
async function prepareLocalFile(
  engine: Engine,
  launch: ClaudeLaunch,
  from: Source,
  options: JudgeOptions,
): Promise<DraftPart> {
  const isAtLaunch = launch.disk.paths.same(from.folder, launch.folder);
  const ready = isAtLaunch ? await planClaudeFile(engine, launch, 'local', options) : {};
  if (!(await isSharedFile(launch, from.path))) return ready;
  return extended(ready, { remarks: [`Teammates no longer get what goes to ${CLAUDE_LOCAL_MD}.`] });
}

/** Two sections may share a new rule or skill, but not disagree on what it is for. */
function assertTargetsAgree(launch: ClaudeLaunch, relocations: readonly Relocation[]): void {
  const targets = relocations.flatMap(({ target }) => target ?? []);
  const torn = targets.find((one) =>
    targets.some((other) => launch.disk.paths.same(one.path, other.path) && one.wrap?.('') !== other.wrap?.('')),
  );
  if (torn) throw new Refusal(`Two sections go to ${shortName(launch, torn.path)} for different uses. Rename one.`);
}

export async function planReorganisation(
  engine: Engine,
  inventory: WholeInventory,
  from: Source,
  placements: readonly Placement[],
  options: JudgeOptions,
): Promise<Draft> {
  const { launch } = inventory;
  const { paths } = launch.disk;
  const relocations: Relocation[] = [];
  for (const { span, title, home } of placements.filter((it) => it.home.kind !== 'deny')) {
    const target = await findTarget(launch, from, home, title).catch(asRefusal);
    if (target instanceof Refusal) throw new Refusal(`${title}: ${target.message}`);
    relocations.push({ selection: span, target });
  }
  assertTargetsAgree(launch, relocations);

  const isLocalNeeded = placements.some(({ home }) => home.kind === 'local');
  const local = isLocalNeeded ? await prepareLocalFile(engine, launch, from, options) : {};
  const denyRules = placements.flatMap(({ home }) => (home.kind === 'deny' ? home.rules : []));
  const prepared = [...(local.changes ?? []), ...(await addDenyRules(launch, from, denyRules))];
  const draft = await planRelocations(inventory, from, relocations, {
    title: `Reorganise ${shortName(launch, from.path)}`,
    // What is kept out of git is worked out once, for all files.
    prepared: prepared.filter(({ path }) => paths.name(path) !== '.gitignore'),
  });

  const drops = await findSpareCopies(engine, launch, {
    path: from.path,
    source: (await readDocument(launch, from)).source,
    removed: relocations.filter(({ target }) => !target).map(({ selection }) => selection),
    leaving: relocations.map(({ selection }) => selection),
  });
  return extended(draft, { remarks: local.remarks, sideEffects: local.sideEffects, intent: { drops } });
}
