// Whether a text needs a path to be there. For a path that git never had, that is all the evidence.
import { lineAround } from '../../base/text';
import type { Reference } from '../../formats/references';
import { tellsToRead } from '../../formats/removal-words';
import { type DeadEnd, FILE_IN_FOLDER } from './dead-ends';
import { mayBeGeneric } from './dead-reference';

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

/** The project's own instructions name it as they do the files that exist. */
function isStatedAsFact({ file, wholePath, isAmongLivePaths }: DeadEnd, { kind, span }: Reference): boolean {
  if (!isAmongLivePaths || mayBeGeneric(file) || file.isNote || kind === 'word') return false;
  const { source } = file.text;
  const { start, end } = lineAround(source, span.start);
  return WRITTEN_BY_HAND.test(wholePath) && !STILL_TO_BE_MADE.test(source.slice(start, end));
}

/** The text says to read it, runs it, or lists or draws it among files that exist. */
function isUsedOrListed({ file, path, wholePath, isAmongLivePaths }: DeadEnd, { kind, span }: Reference): boolean {
  const { source } = file.text;
  const before = source.slice(Math.max(0, span.start - 20), span.start);
  const isPage = kind === 'code' && /\.mdx?$/.test(path);
  if (isPage && FILE_IN_FOLDER.test(path) && tellsToRead(source, span)) return true;
  // The pages that a skill lists are often those that it writes.
  if (isPage && mayBeGeneric(file)) return false;
  if (kind === 'tree') return isAmongLivePaths && !mayBeGeneric(file) && FILE_IN_FOLDER.test(wholePath);
  if (!isAmongLivePaths || !path.includes('/')) return false;
  if (path.endsWith('.sh')) return RUNS_SCRIPT.test(before);
  return kind === 'code' && /\/.*\/.*\.\w+$/.test(path) && STARTS_ENTRY.test(before);
}

export const isReliedOn = (deadEnd: DeadEnd, reference: Reference): boolean =>
  isStatedAsFact(deadEnd, reference) || isUsedOrListed(deadEnd, reference);
