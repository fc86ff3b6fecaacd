// The files that Claude worked on without their instructions.
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { findSubagents } from '../../../assistants/claude-code/listings/subagents';
import { RECORDED_VERSION } from '../../../assistants/claude-code/names';
import { resolveStack } from '../../../assistants/claude-code/stack';
import { memoize } from '../../../base/cache';
import { getOrMake, uniqueBy } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import type { Conversation, FileTouch, Miss, WithSubagents } from '../../../model/conversation';
import type { Scope } from '../../../model/stack';

/** A subagent that starts with all that its parent had. Its transcript does not repeat that. */
const FORK = 'fork';
const SCOPES_OF_FLAGS: readonly Scope[] = ['user', 'project', 'local'];

const broughtFor = memoize<ClaudeLaunch, Map<string, Promise<Source[]>>>(() => new Map());

/** What a read of `file` would bring. An import follows its importer, and is not named again. */
function findBrought(launch: ClaudeLaunch, file: string): Promise<Source[]> {
  return getOrMake(broughtFor(launch), file, async () => {
    const { loaded } = await resolveStack(launch, file, { kind: 'main' });
    return loaded.filter(({ when, source }) => when === 'read' && !source.import).map(({ source }) => source);
  });
}

const wasThereAt = async ({ disk }: ClaudeLaunch, path: string, time = 0): Promise<boolean> =>
  (await disk.locate(path)).modified <= time;

/** Those of which the conversation has no file, although the launch had one for it. */
export async function findLackedScopes(launch: ClaudeLaunch, conversation: Conversation): Promise<Scope[]> {
  const { loads, problem, version, isWhole, started } = conversation;
  // With `--bare` there are no load records at all.
  if (problem && !(isWhole && !loads.length && version === RECORDED_VERSION)) return [];
  const lacked: Scope[] = [];
  for (const scope of SCOPES_OF_FLAGS) {
    const files = launch.loaded
      .filter(({ source }) => source.scope === scope && !source.import)
      .map(({ source }) => source.path);
    if (files.some((file) => loads.some(({ path }) => launch.disk.paths.same(path, file)))) continue;
    if ((await Promise.all(files.map((file) => wasThereAt(launch, file, started)))).includes(true)) lacked.push(scope);
  }
  return lacked;
}

async function causeOfMiss(
  launch: ClaudeLaunch,
  conversation: Conversation,
  touch: FileTouch,
  source: Source,
): Promise<Miss['cause'] | undefined> {
  const { disk } = launch;
  const isSource = ({ path }: { readonly path: string }): boolean => disk.paths.same(path, source.path);
  // Claude may have opened the instructions itself.
  if (conversation.reads.some(isSource) || conversation.touches.some(isSource)) return undefined;
  const place = conversation.loads.findIndex(isSource);
  if (place >= 0 && (touch.how !== 'create' || place < touch.loadsBefore)) return undefined;
  if (place >= 0 && conversation.loads[place]?.follows === touch.path) return 'late';
  // Today's patterns say nothing of a time before the rule was written or changed.
  if (!(await wasThereAt(launch, source.path, touch.time))) return undefined;
  if (place >= 0) return 'late';
  if (touch.how === 'shell') return (await disk.locate(touch.path)).kind === 'file' ? 'shell' : undefined;
  return source.kind === 'agents-md' ? 'agents-md' : undefined;
}

async function findMissesIn(
  launch: ClaudeLaunch,
  conversation: Conversation,
  lacked: readonly Scope[],
  pacer: Pacer,
): Promise<Miss[]> {
  if (conversation.problem) return [];
  const inProject = conversation.touches.filter(({ path }) => launch.disk.paths.contains(launch.folder, path));
  const misses: Miss[] = [];
  for (const touch of uniqueBy(inProject, ({ path, how }) => `${how} ${path}`)) {
    await pacer.pause();
    for (const source of await findBrought(launch, touch.path)) {
      const cause = !lacked.includes(source.scope) && (await causeOfMiss(launch, conversation, touch, source));
      if (cause) misses.push({ path: source.path, file: touch.path, cause });
    }
  }
  return misses;
}

const hasSeen = ({ disk }: ClaudeLaunch, { loads, reads, touches }: Conversation, file: string): boolean =>
  [...loads, ...reads, ...touches].some(({ path }) => disk.paths.same(path, file));

/** Such as Explore, which is meant to work without the project's instructions. */
async function skipsInstructions(launch: ClaudeLaunch, subagent: string): Promise<boolean> {
  return (await findSubagents(launch)).some(({ name, gets }) => name === subagent && gets !== 'all');
}

/** `launch` has to be of the saved files. A rule that the main conversation has does not reach a subagent. */
export async function findMisses(
  launch: ClaudeLaunch,
  main: WithSubagents,
  lacked: readonly Scope[],
  pacer: Pacer,
): Promise<Miss[]> {
  const misses = await findMissesIn(launch, main, lacked, pacer);
  for (const own of main.problem ? [] : main.subagents) {
    const { subagent } = own;
    if (!subagent || (await skipsInstructions(launch, subagent))) continue;
    const possibleParents = subagent === FORK ? [main, ...main.subagents].filter((it) => it !== own) : [];
    for (const miss of await findMissesIn(launch, own, lacked, pacer))
      if (!possibleParents.some((parent) => hasSeen(launch, parent, miss.path))) misses.push({ ...miss, subagent });
  }
  return uniqueBy(misses, ({ path, file, subagent }) => [path, file, subagent].join('\0'));
}
