import { getOrMake, uniqueBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { tokensOf } from '../../formats/document';
import type { Inventory } from '../assistant';
import type { Instruction, NoteFile } from '../inventory';
import type { Cause, Skipped, Source, SourceFile } from './entries';
import type { ClaudeLaunch } from './launch';
import { scopedSkills } from './listings/inventory';
import { loadStores } from './memory/store';
import { deliveryOf } from './on-read';
import { findAllReadCandidates } from './read-candidates';
import { isScoped, type Visit } from './walk';

export interface ClaudeInstruction extends Instruction {
  readonly source: Source;
  readonly cause?: Cause;
}

export interface ClaudeInventory extends Inventory {
  readonly launch: ClaudeLaunch;
  readonly instructions: readonly ClaudeInstruction[];
  /** Each import that does not load, once for every place where it is written. */
  readonly deadImports: readonly Skipped[];
}

/** With every folder of the project, any of whose instructions may name a text that moves. */
export interface WholeInventory extends ClaudeInventory {
  readonly folders: readonly string[];
}

async function listNotes(launch: ClaudeLaunch): Promise<NoteFile[]> {
  const stores = launch.autoMemory.enabled ? await loadStores(launch) : [];
  return stores.flatMap(({ agent, indexPath, notes }) => {
    const readNotes = notes.filter(({ source }) => source !== undefined).map(({ path }) => path);
    const servesOtherProjects = agent?.scope === 'user';
    return [indexPath, ...readNotes].map((path) => ({ path, isIndex: path === indexPath, servesOtherProjects }));
  });
}

/** Gathers what the resolver finds at launch and in each of `folders`. */
export async function takeInventory(
  launch: ClaudeLaunch,
  folders: readonly string[],
  pacer: Pacer,
): Promise<ClaudeInventory> {
  const { paths } = launch.disk;
  const keyOf = ({ source }: SourceFile): string => paths.key(source.path);
  const loading = new Map<string, ClaudeInstruction>(launch.loaded.map((it) => [keyOf(it), { ...it, when: 'launch' }]));
  const skipped = new Map<string, Skipped>();
  const skip = (it: Skipped): void => {
    const place = it.source.import ? `${it.source.import.by.path} ${it.source.import.mention.span.start}` : keyOf(it);
    if (it.cause.kind !== 'awaits-read' && !skipped.has(place)) skipped.set(place, it);
  };
  const take = (visit: Visit): void => {
    if (visit.cause) return skip(visit);
    const when: Instruction['when'] = isScoped(visit) ? 'pattern' : 'folder';
    // With the spread first, filtering 3,000 of these took over four times as long.
    getOrMake(loading, keyOf(visit), () => ({ when, ...visit, ...deliveryOf(visit) }));
  };
  launch.skipped.forEach(skip);
  (await findAllReadCandidates(launch, { folders, pacer })).forEach(take);
  const dead = [...skipped.values()].filter((it) => !loading.has(keyOf(it)));
  const importsLast = dead.toSorted((a, b) => Number(!!a.source.import) - Number(!!b.source.import));
  const never = uniqueBy(importsLast, keyOf).map((it): ClaudeInstruction => {
    return { ...it, when: 'never', tokens: it.document ? tokensOf(it.document) : 0 };
  });
  return {
    launch,
    instructions: [...loading.values(), ...never],
    deadImports: dead.filter(({ source }) => source.import),
    scopedDefinitions: () => scopedSkills(launch),
    notes: () => listNotes(launch),
  };
}
