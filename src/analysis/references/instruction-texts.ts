// The instruction texts that no inventory lists: skills, commands, subagents, and the files of other assistants.
import { otherInstructionPlaces } from '../../assistants/other-assistants';
import { memoize } from '../../base/cache';
import type { AssistantFiles } from '../../workspace/assistant-files';
import type { Disk } from '../../workspace/disk';
import { walkFolder } from '../../workspace/folder-walk';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';

export interface InstructionText {
  readonly path: string;
  /** Such as `.claude/skills/`. */
  readonly place: string;
  /** The project's folder that holds the place. */
  readonly owner: string;
  /** Only of a skill's Markdown. */
  readonly skillFolder?: string;
}

/** Whether the files at `place` are called by name, as skills, commands and subagents are. */
export const holdsDefinitions = (place: string): boolean => /\/(skills|commands|prompts|agents)\/$/.test(place);

export const textPlacesOf = ({ assistantFiles }: Disk): string[] => [
  ...new Set([...assistantFiles.instructionPlaces.filter(holdsDefinitions), ...otherInstructionPlaces(assistantFiles)]),
];

/** These have their Markdown in a string, where it reads the same. */
const PLACES_OF_TOML = ['.codex/agents/', '.gemini/commands/'];

const namesOfTextsAt = (place: string): RegExp => (PLACES_OF_TOML.includes(place) ? /\.toml$/ : /\.mdc?$/);

/** Packages have instructions of their own, about other projects. */
export const isInPackage = (path: string): boolean => /(^|\/)(node_modules|vendor|third[_-]party)\//.test(path);

/** The scan marks only the folders with files of an assistant that we model. */
const ownersOfOtherPlaces = memoize((files: AssistantFiles) =>
  memoize(({ entries }: Tracked): string[] => {
    const places = otherInstructionPlaces(files);
    const owners = entries
      .filter(({ name }) => /\.mdc?$|rules$/.test(name))
      .flatMap(({ name }) => places.map((place) => name.slice(0, name.indexOf(`/${place}`) + 1)));
    return [...new Set(owners)].filter(Boolean);
  }),
);

async function listTextsAt(disk: Disk, owner: string, place: string): Promise<InstructionText[]> {
  const { paths } = disk;
  const top = paths.resolve(owner, place);
  if (!place.endsWith('/')) return [{ path: top, place, owner }];
  const takesFile = (name: string): boolean => namesOfTextsAt(place).test(name);
  const { files } = await walkFolder(disk, top, { takesFile, followFolderLinks: true });
  return files.flatMap(({ path }) => {
    const name = paths.relative(top, path);
    const skillFolder = place.endsWith('/skills/') ? paths.below(top, paths.parent(path))[0] : undefined;
    return isInPackage(name) ? [] : { path, place, owner, skillFolder };
  });
}

/** Those of the launch folder, of the folders above it, and of `folders`. A path need not exist. */
export async function listInstructionTexts(site: Site, folders: readonly string[]): Promise<InstructionText[]> {
  const { disk } = site;
  const { paths } = disk;
  const top = topFolderOf(site);
  const places = textPlacesOf(disk);
  const others = ownersOfOtherPlaces(disk.assistantFiles)(await trackedFiles(site))
    .map((name) => paths.resolve(top, name))
    .filter((folder) => paths.contains(site.folder, folder));
  const texts: InstructionText[][] = [];
  for (const owner of new Set([top, ...paths.below(top, site.folder), ...folders, ...others])) {
    if (paths.same(owner, site.home) || isInPackage(`${paths.relative(site.folder, owner)}/`)) continue;
    const names = new Set((await disk.list(owner))?.map(({ name }) => name));
    for (const place of places) {
      if (names.has(place.replace(/\/.*/, ''))) texts.push(await listTextsAt(disk, owner, place));
    }
  }
  return texts.flat();
}
