// The files that Claude worked on without their instructions.
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { findSubagents } from '../../../assistants/claude-code/listings/subagents';
import { RECORDED_VERSION } from '../../../assistants/claude-code/names';
import { resolveStack } from '../../../assistants/claude-code/stack';
import { memoize } from '../../../base/cache';
import { filterAsync, getOrMake, uniqueBy } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import type { Conversation, FileTouch, Miss, WithSubagents } from '../../../model/conversation';
import type { Scope } from '../../../model/stack';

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
  return filterAsync(SCOPES_OF_FLAGS, async (scope) => {
    const files = launch.loaded
      .filter(({ source }) => source.scope === scope && !source.import)
      .map(({ source }) => source.path);
    if (files.some((file) => loads.some(({ path }) => launch.disk.paths.same(path, file)))) return false;
    return (await Promise.all(files.map((file) => wasThereAt(launch, file, started)))).includes(true);
  });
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

/** A fork starts with all that its parent had, which its transcript does not repeat. Any other may be the parent. */
function withInherited(fork: Conversation, main: WithSubagents): Conversation {
  const others = [main, ...main.subagents].filter((it) => it !== fork);
  return { ...fork, reads: [...fork.reads, ...others.flatMap((it) => [...it.loads, ...it.reads, ...it.touches])] };
}

/** Each has a context of its own. Explore and its like are meant to work without the project's instructions. */
async function findWorkers(launch: ClaudeLaunch, main: WithSubagents): Promise<Conversation[]> {
  if (main.problem) return [];
  const exempt = (await findSubagents(launch)).filter(({ gets }) => gets !== 'all').map(({ name }) => name);
  const subagents = main.subagents.filter((it) => it.subagent && !it.problem && !exempt.includes(it.subagent));
  return [main, ...subagents.map((it) => (it.subagent === 'fork' ? withInherited(it, main) : it))];
}

/** `launch` has to be of the saved files. */
export async function findMisses(
  launch: ClaudeLaunch,
  main: WithSubagents,
  lacked: readonly Scope[],
  pacer: Pacer,
): Promise<Miss[]> {
  const misses: Miss[] = [];
  for (const worker of await findWorkers(launch, main)) {
    const inProject = worker.touches.filter(({ path }) => launch.disk.paths.contains(launch.folder, path));
    for (const touch of uniqueBy(inProject, ({ path, how }) => `${how} ${path}`)) {
      await pacer.pause();
      for (const source of await findBrought(launch, touch.path)) {
        const cause = !lacked.includes(source.scope) && (await causeOfMiss(launch, worker, touch, source));
        if (cause) misses.push({ path: source.path, file: touch.path, cause, subagent: worker.subagent });
      }
    }
  }
  return uniqueBy(misses, ({ path, file, subagent }) => JSON.stringify([path, file, subagent]));
}
