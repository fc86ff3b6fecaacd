// Finds the files of different assistants that are copies of one text, and what differs between them.
import { otherMemoryPlaces, SHARED_SKILLS } from '../../../assistants/other-assistants';
import { memoize } from '../../../base/cache';
import { getOrMake, groupBy } from '../../../base/collections';
import { DOCUMENT } from '../../../formats/document-reader';
import { findFrontMatter } from '../../../formats/front-matter';
import type { MemoryDocument } from '../../../formats/memory-document';
import { type Passage, passagesOf } from '../../../formats/passages';
import type { AssistantFiles } from '../../../workspace/assistant-files';
import type { Disk } from '../../../workspace/disk';
import type { FileText } from '../../../workspace/file-system';
import type { Project } from '../../../workspace/scan';
import { TEXT } from '../../../workspace/text-reader';
import { comparePassages, type Pair, type PassageChanges } from '../../passages';
import type { CheckInput } from '../finding';
import { roughBlocksOf, shareIn, type Text } from './rough-blocks';

const patternOf = (place: string): string => place.replaceAll('.', '\\.');

function filesAt(places: readonly string[]): RegExp {
  const files = places.map((place) => patternOf(place) + (place.endsWith('/') ? '.+\\.mdc?' : ''));
  return new RegExp(`^(.*/)?(?:${files.join('|')})$`);
}

const skillsAt = (place: string): RegExp => new RegExp(`^(.*/)?${patternOf(place)}([^/]+)/SKILL\\.md$`);

/** One for each assistant, the likeliest source first. Files are compared if their groups are equal: a folder, and a skill's name. */
const familiesOf = (files: AssistantFiles): RegExp[] => [
  /^(.*\/)?AGENTS\.md$/,
  /^(.*?\/)??(?:(?:\.claude\/)?CLAUDE|\.claude\/rules\/.+)\.md$/,
  ...otherMemoryPlaces(files).map(filesAt),
  ...['.claude/skills/', SHARED_SKILLS].map(skillsAt),
];

/** A passage that names an assistant is meant to differ. */
const NAMES_AN_ASSISTANT = /claude|codex|copilot|gemini|\bCursor\b|\.cursor|\.agents\/|\.mdc\b|mdc:|AGENTS\.md/i;

export const isForAll = ({ text }: Passage): boolean => !NAMES_AN_ASSISTANT.test(text);

const FEWEST_SHARED_PASSAGES = 3;
/** Below this part of the smaller file's text, the two are not lexed. Edits and short passages make the real share larger. */
const LEAST_ROUGH_SHARE = 0.25;

interface Listed {
  readonly relative: string;
  readonly family: number;
  readonly owner: string;
}

/** Not parsed yet: most files turn out to be no copy. */
interface Candidate {
  readonly path: string;
  readonly family: number;
  readonly body: Text;
}

export interface Copy {
  readonly path: string;
  readonly family: number;
  readonly document: MemoryDocument;
}

export interface Drift extends PassageChanges<Passage> {
  /** Its passages are `before`, and those that only it has are `lost`. */
  readonly original: Copy;
  readonly copy: Copy;
}

/** The files of each folder that has some for more than one assistant. A scan lists no link, and a link cannot drift. */
function groupFiles({ folders }: Project, families: readonly RegExp[]): Listed[][] {
  const listed = folders.flatMap((folder) =>
    folder.files
      .filter((name) => name.endsWith('.md') || name.endsWith('.mdc') || name.endsWith('rules'))
      .flatMap((name) => {
        const relative = folder.relative + name;
        const family = families.findIndex((pattern) => pattern.test(relative));
        return family < 0 ? [] : { relative, family, owner: families[family]?.exec(relative)?.slice(1).join('') ?? '' };
      }),
  );
  return [...groupBy(listed, ({ owner }) => owner).values()]
    .filter((group) => new Set(group.map(({ family }) => family)).size > 1)
    .map((group) => group.sort((a, b) => a.family - b.family));
}

const listGroups = memoize((files: AssistantFiles) =>
  memoize((project: Project) => groupFiles(project, familiesOf(files))),
);

/** List marks, emphasis, quotes and stops. In code they count. */
const FORM = /(`[^`]*`)|(?:^|\s)(?:[-+•]|\d+[.)])(?=\s)|[.,:;](?=[\s*_]|$)|[\s*_"'“”‘’–—。]/g;

/** Codex calls a skill as `$name`, and the others as `/name`. */
const CALL_OF_SKILL = /\$(?=[a-z])/g;

function wordsOf({ kind, text }: Passage): string {
  const words = kind === 'code' ? text.replace(/^\s*[-*+] /gm, '') : text.replace(FORM, '$1').toLowerCase();
  return words.replace(CALL_OF_SKILL, '/');
}

/** Whether the two say different things to every assistant. */
export const isReworded = ({ before, after }: Pair<Passage>): boolean =>
  isForAll(before) && isForAll(after) && wordsOf(before) !== wordsOf(after);

/** An excerpt is meant to lack the rest, so it counts only once a passage has two wordings. */
function areCopies({ same, edited, lost, added }: PassageChanges<Passage>): boolean {
  const isMostOf = (own: readonly Passage[]): boolean => same.length > edited.length + own.length;
  const hasTwoWordings = edited.some(isReworded);
  const sides = [lost, added];
  return same.length >= FEWEST_SHARED_PASSAGES && (hasTwoWordings ? sides.some(isMostOf) : sides.every(isMostOf));
}

const changesBetween = memoize((before: MemoryDocument) =>
  memoize((after: MemoryDocument): PassageChanges<Passage> | undefined => {
    const changes = comparePassages(passagesOf(before) ?? [], passagesOf(after) ?? []);
    return areCopies(changes) ? changes : undefined;
  }),
);

const bodyOf = memoize(({ source }: FileText): Text => ({ text: source.slice(findFrontMatter(source)?.bodyStart) }));

/** The file that has most of the blocks of `copy`. Of equals, the one with least besides. */
function findClosest(
  copy: Candidate,
  holders: ReadonlyMap<string, ReadonlyMap<number, Candidate>>,
): Candidate | undefined {
  const holdings = [...roughBlocksOf(copy.body)].flatMap((block) => [...(holders.get(block)?.values() ?? [])]);
  const others = holdings.filter(({ family }) => family !== copy.family);
  const scored = [...groupBy(others, (other) => other)].map(([other, { length }]) => ({
    other,
    score: length / (roughBlocksOf(other.body).size + roughBlocksOf(copy.body).size),
  }));
  return scored.sort((a, b) => b.score - a.score)[0]?.other;
}

async function readCopy(disk: Disk, { path, family }: Candidate): Promise<Copy | undefined> {
  const document = (await disk.read(path, DOCUMENT)).value;
  return document && { path, family, document };
}

async function findDrift(disk: Disk, first: Candidate, second: Candidate): Promise<Drift[]> {
  if (Math.max(shareIn(first.body, second.body), shareIn(second.body, first.body)) < LEAST_ROUGH_SHARE) return [];
  // Equal files cannot have drifted.
  if (first.body.text === second.body.text) return [];
  const [original, copy] = [await readCopy(disk, first), await readCopy(disk, second)];
  const changes = original && copy && changesBetween(original.document)(copy.document);
  return changes ? [{ ...changes, original, copy }] : [];
}

async function compareGroup({ launch: { disk }, pacer }: CheckInput, root: string, group: Listed[]): Promise<Drift[]> {
  const drifts: Drift[] = [];
  // For each block, the first file of each family that has it.
  const holders = new Map<string, Map<number, Candidate>>();
  for (const { relative, family } of group) {
    await pacer.pause();
    const path = disk.paths.resolve(root, relative);
    const text = (await disk.read(path, TEXT)).value;
    if (!text) continue;
    const copy = { path, family, body: bodyOf(text) };
    const original = findClosest(copy, holders);
    if (original) drifts.push(...(await findDrift(disk, original, copy)));
    for (const block of roughBlocksOf(copy.body)) {
      const firsts = getOrMake(holders, block, () => new Map<number, Candidate>());
      if (!firsts.has(family)) firsts.set(family, copy);
    }
  }
  return drifts;
}

/** Each file is held against the closest one before it, so two equal copies of an old text are one drift. */
export async function compareCopies(input: CheckInput): Promise<Drift[]> {
  const project = input.search?.project;
  if (!project) return [];
  const drifts: Drift[] = [];
  for (const group of listGroups(input.launch.disk.assistantFiles)(project))
    drifts.push(...(await compareGroup(input, project.root, group)));
  return drifts;
}
