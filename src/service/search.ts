// One search, through all memory or through a part of it.
import { searchThrough } from '../analysis/search/search';
import { describeGaps, type Gathered } from '../analysis/search/searchable';
import { inventoryTexts, stackTexts } from '../analysis/search/texts';
import { figure } from '../base/display';
import { Phrase } from '../base/phrase';
import { Refusal } from '../base/refusal';
import type { SearchResult } from '../model/search';
import { PathNames } from '../workspace/path-names';
import { instructionFoldersOf } from '../workspace/scan';
import { topFolderOf } from '../workspace/site';
import { type At, type Context, featureAt, idsInUse, launchAt } from './context';
import { inventoryOf } from './inventory';
import { get, type StackParams } from './stack';

export interface SearchParams extends StackParams {
  /** `context` is what the assistant gets for `file`. */
  readonly within: 'all' | 'notes' | 'context';
  readonly phrase: string;
  readonly most: number;
  /** With `all`: the auto memory of the person's other projects too. */
  readonly allProjects?: boolean;
}

const MAX_PHRASE_LENGTH = 1000;

async function gatherInstructions(context: Context, at: At): Promise<Gathered[]> {
  const { feature, assistant, launch } = await featureAt(context, at);
  const project = await context.scans.get(launch);
  const inventory = await inventoryOf(context, assistant, launch, project);
  const own = await feature.instructionTexts?.(inventory, instructionFoldersOf(project));
  const gaps = project.unreadableFolders.map((folder) => ({ folder, reason: 'cannot be read' }));
  const problems = describeGaps(new PathNames(launch), { gaps });
  if (!project.complete) problems.push('The project has too many files to look into every folder.');
  return [...(own ?? inventoryTexts(feature, inventory)), { texts: [], problems }];
}

/** For a launch in a subfolder: the instructions of the repository's other folders, unless they are among `found`. */
async function gatherNeighbours(context: Context, at: At, found: readonly Gathered[]): Promise<Gathered[]> {
  const { launch } = await launchAt(context, at);
  const top = topFolderOf(launch);
  if (top === launch.folder) return [];
  const names = new PathNames(launch);
  const known = new Set(found.flatMap(({ texts }) => texts.map(({ path }) => path)));
  const seen = (): string => 'only in a launch from another folder';
  return (await gatherInstructions(context, { assistant: at.assistant, launchFolder: top })).map(
    ({ texts, problems }) => ({
      texts: texts.filter(({ path }) => !known.has(path)).map((it) => ({ ...it, name: names.path(it.path), seen })),
      problems,
    }),
  );
}

const withPrefix = (prefix: string, gathered: readonly Gathered[] = []): Gathered[] =>
  gathered.map(({ texts, problems }) => ({
    texts: texts.map((it) => ({ ...it, seen: (line) => prefix + it.seen(line) })),
    problems,
  }));

/** The files of every assistant in use, and then their stores, whose many hits must not crowd out a file's. */
async function gatherAll(context: Context, params: SearchParams, phrase: Phrase): Promise<Gathered[]> {
  const files: Gathered[] = [];
  const stores: Gathered[] = [];
  for (const id of await idsInUse(context, params)) {
    const at = { ...params, assistant: id };
    const { feature, assistant, launch } = await featureAt(context, at);
    const prefix = id === context.assistants.defaultId ? '' : `${assistant.name}: `;
    files.push(...withPrefix(prefix, await gatherInstructions(context, at)));
    files.push(...(await gatherNeighbours(context, at, files)));
    files.push(...withPrefix(prefix, await feature.noteTexts?.(launch)));
    stores.push(...withPrefix(prefix, await feature.storeTexts?.(launch, phrase, params.most + 1)));
  }
  const elsewhere = params.allProjects
    ? await (await import('./claude-code/other-projects')).gatherNotes(context, params)
    : [];
  return [...files, ...elsewhere, ...stores];
}

async function gather(context: Context, params: SearchParams, phrase: Phrase): Promise<Gathered[]> {
  const { feature, launch } = await featureAt(context, params);
  if (params.within === 'all') return phrase.words.length ? gatherAll(context, params, phrase) : [];
  if (params.within === 'notes') return feature.noteTexts?.(launch) ?? [];
  const stack = await get(context, { ...params, withText: true, withOrigins: true });
  return [stackTexts(stack, stack.words, new PathNames(launch))];
}

export async function find(context: Context, params: SearchParams): Promise<SearchResult> {
  if (params.phrase.length > MAX_PHRASE_LENGTH) {
    throw new Refusal(`The phrase is over ${figure(MAX_PHRASE_LENGTH)} characters.`);
  }
  const phrase = new Phrase(params.phrase);
  const { engine, pacer } = context;
  return searchThrough(await gather(context, params, phrase), { disk: engine.disk, phrase, most: params.most, pacer });
}
