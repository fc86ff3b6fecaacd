// What use is counted for, and what makes a conversation one in which it could have been used.
import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Examined } from '../../../assistants/claude-code/listings/definition';
import type { Subagent } from '../../../assistants/claude-code/listings/subagents';
import type { MemoryStore } from '../../../assistants/claude-code/memory/store';
import type { PastConversation } from '../../../assistants/claude-code/transcripts/history';
import { keyOfName, type NameKind } from '../../../assistants/claude-code/transcripts/use-digest';
import { getOrMake, groupBy } from '../../../base/collections';
import { textFieldOf } from '../../../formats/verbatim-document';
import type { Use, UseKind } from '../../../model/conversation-use';
import type { Scope } from '../../../model/stack';
import { PathNames } from '../../../workspace/path-names';

export interface Subject extends Pick<Use, 'path' | 'kind' | 'name'> {
  /** A note's text, by which it is known after a rename. */
  readonly source?: string;
  /** Absent for a note, whose reads are counted by its path. */
  wasUsedIn?(conversation: PastConversation): boolean;
  /** `if-there`: provided that the file existed by then, which the transcript does not say. */
  chanceIn(conversation: PastConversation): Chance | Promise<Chance>;
}

type Chance = 'yes' | 'if-there' | 'no';

/** The files, relative to its folder, that a rule's patterns match. */
export type FindMatches = (rule: ClaudeInstruction) => Promise<readonly string[]>;

const DEFINITION_KINDS: Partial<Record<Examined['kind'], UseKind>> = {
  skill: 'skill',
  command: 'command',
  agent: 'subagent',
};

const ifThere = (isPossible: boolean): Chance => (isPossible ? 'if-there' : 'no');

/** An old format, or a launch with `--bare`, has no such records. */
const tellsOfLoads = ({ loaded, listed }: PastConversation): boolean =>
  loaded.size > 0 || [...listed].some((key) => key.startsWith(keyOfName('skills', '')));

export function instructionSubjects(
  launch: ClaudeLaunch,
  instructions: readonly ClaudeInstruction[],
  findMatches: FindMatches,
): Subject[] {
  const { paths } = launch.disk;
  const names = new PathNames(launch);
  const launchFiles = groupBy(launch.loaded, ({ source }) => source.scope);
  /** A launch flag can leave out a whole scope. */
  const hasScope = ({ loaded }: PastConversation, scope: Scope): boolean =>
    launchFiles.get(scope)?.some(({ source }) => loaded.has(paths.key(source.path))) ?? true;
  return instructions.map((instruction): Subject => {
    const { path, folder: own, scope } = instruction.source;
    const key = paths.key(path);
    const isPersonal = scope !== 'project' && scope !== 'local';
    /** A launch loads nothing for files outside its folder. */
    const reaches = async (folder: string): Promise<boolean> => {
      if (instruction.when === 'never') return false;
      if (isPersonal || paths.contains(folder, own)) return true;
      if (!paths.contains(own, folder)) return false;
      if (instruction.when !== 'pattern') return true;
      return (await findMatches(instruction)).some((file) => paths.contains(folder, paths.resolve(own, file)));
    };
    const chances = new Map<string, Promise<Chance>>();
    return {
      path,
      kind: 'instructions',
      name: scope === 'auto-memory' ? paths.name(path) : names.path(path),
      wasUsedIn: ({ loaded }) => loaded.has(key),
      chanceIn: (conversation) => {
        const { folder } = conversation;
        if (!tellsOfLoads(conversation) || !hasScope(conversation, scope)) return 'no';
        return getOrMake(chances, folder, () => reaches(folder).then(ifThere));
      },
    };
  });
}

export function definitionSubjects(
  { disk: { paths } }: ClaudeLaunch,
  definitions: readonly Examined[],
  subagents: readonly Subagent[],
): Subject[] {
  const nameKindOf = ({ kind }: Examined): NameKind => (kind === 'agent' ? 'subagents' : 'skills');
  const homeOf = ({ path, scope, plugin }: Examined): string | undefined =>
    scope === 'project' && !plugin ? /^(.*)[\\/]\.claude[\\/]/.exec(path)?.[1] : undefined;
  const counted = definitions.filter(({ kind, document }) => document && DEFINITION_KINDS[kind]);
  const keyOf = (it: Examined): string => keyOfName(nameKindOf(it), it.name);
  const namesakes = groupBy(
    counted.filter(({ cause }) => cause?.kind !== 'shadowed'),
    keyOf,
  );

  /** What a launch in `folder` calls it. In `apps/web`, `deploy` is that package's skill, not the repository's. */
  function namesAt(definition: Examined, folder: string): string[] {
    const { name, area, document, plugin } = definition;
    const home = homeOf(definition);
    if (home && !paths.contains(home, folder) && !paths.contains(folder, home)) return [];
    const rivals = namesakes.get(keyOf(definition)) ?? [];
    const owner = rivals.find((it) => it.area && paths.contains(homeOf(it) ?? it.path, folder)) ?? rivals[0];
    const alias = document && textFieldOf(document, 'name');
    const aliases = alias ? [plugin ? `${plugin.name}:${alias}` : alias] : [];
    return [...(owner === definition ? [name, ...aliases] : []), ...(area ? [`${area}:${name}`] : [])];
  }

  return counted.map((definition): Subject => {
    const nameKind = nameKindOf(definition);
    const names = new Map<string, string[]>();
    const namesIn = ({ folder }: PastConversation): string[] =>
      getOrMake(names, folder, () => namesAt(definition, folder).map((name) => keyOfName(nameKind, name)));
    const isAmong = (it: PastConversation, list: 'used' | 'listed'): boolean =>
      namesIn(it).some((name) => it[list].has(name));
    const preloaders = subagents
      .filter(({ skills }) => nameKind === 'skills' && skills?.some((it) => `:${definition.name}`.endsWith(`:${it}`)))
      .map(({ name }) => keyOfName('subagents', name));
    return {
      path: definition.path,
      kind: DEFINITION_KINDS[definition.kind] ?? 'skill',
      name: definition.name,
      wasUsedIn: (it) => isAmong(it, 'used') || preloaders.some((name) => it.used.has(name)),
      chanceIn: (it) => {
        if (isAmong(it, 'listed')) return 'yes';
        // One that only the person can run is never listed.
        return ifThere(definition.cause?.kind === 'on-request' && namesIn(it).length > 0 && tellsOfLoads(it));
      },
    };
  });
}

export function noteSubjects({ disk: { paths } }: ClaudeLaunch, stores: readonly MemoryStore[]): Subject[] {
  return stores.flatMap(({ notes, indexPath, agent }) => {
    const index = paths.key(indexPath);
    const chanceIn = ({ loaded, used }: PastConversation): Chance =>
      ifThere(loaded.has(index) || (!!agent && used.has(keyOfName('subagents', agent.name))));
    return notes.map(({ path, relative, source, reach }): Subject => {
      const canBeFound = reach === 'indexed' || reach === 'linked';
      return { path, kind: 'note', name: relative, source, chanceIn: canBeFound ? chanceIn : () => 'no' };
    });
  });
}
