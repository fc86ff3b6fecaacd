// Whether a text needs a path to be there. A path that git never had may still be a plan or an example.
import { lineAround } from '../../base/text';
import type { Reference } from '../../formats/references';
import { tellsToRead } from '../../formats/removal-words';
import { type DeadEnd, FILE_IN_FOLDER } from './dead-ends';
import { mayBeGeneric } from './dead-reference';
import type { ReferringFile } from './referring-files';

/** The start of a list item or a table cell, as in "- `src/a.ts`: the parser". */
const STARTS_ENTRY = /(^|\n)[ \t]*([-*+]|\|) [*`]{1,3}$/;

/** A shell script that is run, as in `./start.sh` or `bash scripts/start.sh`. */
const RUNS_SCRIPT = /(^|\n|`|\b(ba)?sh )$/;

/** A folder, or a file that people write. Data and logs come from a run, and `log.Setup` is a name in code. */
const WRITTEN_BY_HAND =
  /\w\/.*(\/|\.(mdx?|[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|dart|vue|svelte|s?css|sql|sh|ya?ml|toml))$/;

/** A line with such a word tells of what a person or a program is still to make. */
const STILL_TO_BE_MADE =
  /\b(add|put|future|todo|\w*ignored|generat\w+|outputs?|artifacts?|results|caches?|logs|te?mp|runtime|stored|saved|written|published)\b|\d{8}/i;

const MANIFEST = /^(requirements[\w-]*\.txt|pyproject\.toml|package\.json|Cargo\.toml|docker-compose[\w.-]*\.ya?ml)$/;

const TEST_FILE = /\/(test_\w+|[\w-]+[._](test|spec))\.\w+$/;

/** Skills and commands are full of examples. A subagent among live paths tells of this project. */
const tellsOfProject = (file: ReferringFile): boolean =>
  !file.isNote && (!mayBeGeneric(file) || /\/agents\b/.test(file.place ?? ''));

/** The project's own instructions name it as they do the files that exist. */
function isStatedAsFact({ file, wholePath, isAmongLivePaths }: DeadEnd, { kind, span }: Reference): boolean {
  if (!isAmongLivePaths || !tellsOfProject(file)) return false;
  if (kind === 'word' && !TEST_FILE.test(wholePath)) return false;
  const { source } = file.text;
  const { start, end } = lineAround(source, span.start);
  return WRITTEN_BY_HAND.test(wholePath) && !STILL_TO_BE_MADE.test(source.slice(start, end));
}

const isOwnManifest = ({ file, wholePath }: DeadEnd): boolean =>
  MANIFEST.test(wholePath) && !mayBeGeneric(file) && !file.isNote;

const isPage = ({ kind, path }: Reference): boolean => kind === 'code' && /\.mdx?$/.test(path);

/** Claude will look for it, so it is a mistake even if it never was there. */
export const isPageToRead = (file: ReferringFile, reference: Reference): boolean =>
  isPage(reference) && FILE_IN_FOLDER.test(reference.path) && tellsToRead(file.text.source, reference.span);

/** The text runs it, or lists or draws it among files that exist. */
function isUsedOrListed({ file, path, wholePath, isAmongLivePaths }: DeadEnd, reference: Reference): boolean {
  const { kind, span } = reference;
  const { source } = file.text;
  const before = source.slice(Math.max(0, span.start - 20), span.start);
  // The pages that a skill lists are often those that it writes.
  if (isPage(reference) && mayBeGeneric(file)) return false;
  if (kind === 'tree') return isAmongLivePaths && !mayBeGeneric(file) && FILE_IN_FOLDER.test(wholePath);
  if (!isAmongLivePaths || !path.includes('/')) return false;
  if (path.endsWith('.sh')) return RUNS_SCRIPT.test(before);
  return kind === 'code' && /\/.*\/.*\.\w+$/.test(path) && STARTS_ENTRY.test(before);
}

export const isReliedOn = (deadEnd: DeadEnd, reference: Reference): boolean =>
  isOwnManifest(deadEnd) || isStatedAsFact(deadEnd, reference) || isUsedOrListed(deadEnd, reference);
