// One search, through all memory or through a part of it.
import { searchThrough } from '../analysis/search/search';
import type { Gathered } from '../analysis/search/searchable';
import { stackTexts } from '../analysis/search/stack-texts';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { usesCodex } from '../assistants/codex/folders';
import { figure } from '../base/display';
import { Phrase } from '../base/phrase';
import { Refusal } from '../base/refusal';
import { addOnTexts } from '../features/claude-code/search/add-on-texts';
import { definitionTexts } from '../features/claude-code/search/definition-texts';
import { instructionTexts } from '../features/claude-code/search/instruction-texts';
import { noteTexts } from '../features/claude-code/search/note-texts';
import type { SearchResult } from '../model/search';
import { PathNames } from '../workspace/path-names';
import { instructionFoldersOf } from '../workspace/scan';
import { claudeInventory } from './claude-code/inventory';
import { claudeAt, type Context } from './context';
import { get, type StackParams } from './stack';

export interface SearchParams extends StackParams {
  /** `context` is what the assistant gets for `file`. */
  readonly within: 'all' | 'notes' | 'context';
  readonly phrase: string;
  readonly most: number;
}

const MAX_PHRASE_LENGTH = 1000;

async function projectTexts(context: Context, launch: ClaudeLaunch): Promise<Gathered[]> {
  const project = await context.scans.get(launch);
  const gathered = await instructionTexts(await claudeInventory(context, launch, project));
  const problems = project.complete ? [] : ['The project has too many files to look into every folder.'];
  return [...gathered, await definitionTexts(launch, instructionFoldersOf(project)), { texts: [], problems }];
}

/** The instructions of the repository's other folders, for a launch in a subfolder. */
async function neighbourTexts(context: Context, launch: ClaudeLaunch, own: readonly Gathered[]): Promise<Gathered[]> {
  const top = launch.git?.checkout ?? launch.folder;
  if (top === launch.folder) return [];
  const names = new PathNames(launch);
  const known = new Set(own.flatMap(({ texts }) => texts.map(({ path }) => path)));
  const seen = (): string => 'only in a launch from another folder';
  return (await projectTexts(context, await claudeAt(context, { launchFolder: top }))).map(({ texts, problems }) => ({
    texts: texts.filter(({ path }) => !known.has(path)).map((it) => ({ ...it, name: names.path(it.path), seen })),
    problems,
  }));
}

async function codexPart(context: Context, claude: ClaudeLaunch): Promise<Gathered[]> {
  if (!(await usesCodex(claude))) return [];
  const { codex } = await import('../assistants/codex/assistant');
  const { launchesBelow } = await import('../assistants/codex/launches-below');
  const { codexTexts } = await import('../features/codex/texts');
  const launch = await context.engine.launch(codex, claude.folder);
  const project = await context.scans.get(claude);
  return codexTexts(launch, await launchesBelow(launch, project, (folder) => context.engine.launch(codex, folder)));
}

async function gather(context: Context, params: SearchParams, phrase: Phrase): Promise<Gathered[]> {
  const launch = await claudeAt(context, params);
  if (params.within === 'notes') return noteTexts(launch);
  if (params.within === 'context') {
    return [stackTexts(await get(context, { ...params, withText: true, withOrigins: true }), new PathNames(launch))];
  }
  if (!phrase.words.length) return [];
  const own = await projectTexts(context, launch);
  return [
    ...own,
    ...(await neighbourTexts(context, launch, own)),
    ...(await noteTexts(launch)),
    ...(await codexPart(context, launch)),
    ...(await addOnTexts(launch, phrase, params.most + 1)),
  ];
}

export async function find(context: Context, params: SearchParams): Promise<SearchResult> {
  if (params.phrase.length > MAX_PHRASE_LENGTH) {
    throw new Refusal(`The phrase is over ${figure(MAX_PHRASE_LENGTH)} characters.`);
  }
  const phrase = new Phrase(params.phrase);
  const { engine, pacer } = context;
  return searchThrough(await gather(context, params, phrase), { disk: engine.disk, phrase, most: params.most, pacer });
}
