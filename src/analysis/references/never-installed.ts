// A skill, command or subagent that git never had. It may be anybody's own, so it counts only among others like it.
import { memoize } from '../../base/cache';
import { groupBy } from '../../base/collections';
import type { CalledName } from '../../formats/called-names';
import { givesExample, sentenceAround, tellsOfRemoval } from '../../formats/removal-words';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';
import { holds } from '../edits/spans';
import { type DeadReference, isBesideSkill, MADE_UP_NAME } from './dead-reference';
import { namesIn, OF_ELSEWHERE, trackedNames, trackedStems } from './known-names';
import { blockAround } from './neighbours';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath } from './shortened-paths';

type Defined = ReadonlySet<string | undefined>;

const familyOf = (name = ''): string | undefined => /^[^-]+(?=-)/.exec(name)?.[0];

const families = memoize((defined: Defined) => groupBy([...defined], familyOf));

/** How far from a call of one that exists another call is taken for one of the same list. */
const LIST_REACH = 200;

const OPENS_ENTRY = /\n *([-*+]|\d+\.|\|) +\**`@?$/;

const opensEntry = ({ text }: ReferringFile, { span: { start } }: CalledName): boolean =>
  OPENS_ENTRY.test(text.source.slice(Math.max(0, start - 20), start));

/** More than backticks says that it is a call. */
export const mayBeCall = (file: ReferringFile, call: CalledName): boolean =>
  call.mark !== 'none' || opensEntry(file, call);

const callsDefined = (file: ReferringFile, defined: Defined, counts: (call: CalledName) => boolean): boolean =>
  [...namesIn(file.text)].some(([name, calls]) => defined.has(name) && calls.some(counts));

const isBesideDefined = (file: ReferringFile, { span }: CalledName, defined: Defined): boolean =>
  callsDefined(file, defined, (it) => it.mark === 'slash' && Math.abs(it.span.start - span.start) < LIST_REACH);

/** As in a table of the project's skills, under a heading that says so. */
function isListedAmongDefined(file: ReferringFile, call: CalledName, defined: Defined): boolean {
  const [heading = ''] = opensEntry(file, call) ? file.references.headingsAbove(call.span) : [];
  if (!/skill|agent/i.test(heading) || isBesideSkill(file)) return false;
  const block = blockAround(file, call.span);
  return callsDefined(file, defined, (it) => holds(block, it.span) && opensEntry(file, it));
}

function hasSiblings(tracked: Tracked, file: ReferringFile, call: CalledName, defined: Defined): boolean {
  const { name, mark, folder } = call;
  if (folder) return endsTrackedPath(tracked, `commands/${folder}`);
  if (!familyOf(name) || trackedStems(tracked).has(name)) return false;
  if (mark === 'none') return isListedAmongDefined(file, call, defined);
  if (endsTrackedPath(tracked, `commands/${name.replace('-', '.')}.md`)) return true;
  if ((families(defined).get(familyOf(name))?.length ?? 0) > 2) return true;
  return mark === 'noun' ? defined.size > 2 : mark === 'slash' && isBesideDefined(file, call, defined);
}

/** `calls` are those of one name. */
export async function findNeverInstalled(
  site: Site,
  file: ReferringFile,
  calls: readonly CalledName[],
  defined: Defined,
): Promise<DeadReference[]> {
  const { source } = file.text;
  const tracked = await trackedFiles(site);
  const isExcused = ({ span }: CalledName): boolean =>
    givesExample(source, span) || tellsOfRemoval(source, span) || OF_ELSEWHERE.test(sentenceAround(source, span));
  const meant = calls.filter((call) => hasSiblings(tracked, file, call, defined));
  const [first] = meant;
  if (!first || meant.every(isExcused)) return [];
  const { name, folder } = first;
  if (site.disk.assistantFiles.isBuiltIn(name) || trackedNames(tracked).has(name) || MADE_UP_NAME.test(name)) return [];
  const message = `The project has no skill, command or subagent ${folder ? `${folder}:` : ''}${name}.`;
  return [{ file, spans: meant.map(({ span }) => span), isDoubtful: true, message }];
}
