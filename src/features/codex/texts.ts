import { describeGaps, type Gathered, never, type Searchable } from '../../analysis/search/searchable';
import type { CodexEntry } from '../../assistants/codex/entries';
import type { CodexInventory } from '../../assistants/codex/inventory';
import { type CodexLaunch, loadDefinitions } from '../../assistants/codex/launch';
import type { Definition } from '../../assistants/codex/listings/definition';
import { walkMemoryFiles } from '../../assistants/codex/memories';
import { readFile } from '../../assistants/codex/reading';
import { Wording } from '../../assistants/codex/wording';
import { uniqueBy } from '../../base/collections';
import { TEXT } from '../../workspace/text-reader';

const UNSEARCHED = ['unreadable', 'too-large'];

function outcomeText(wording: Wording, outcome: CodexEntry, whenSent: string): Gathered {
  const { path, kind, file } = outcome;
  const about = { source: kind === 'index' ? 'codex-memory' : 'instructions', path, name: wording.path(path) };
  if (outcome.cause) {
    const { sentence } = wording.cause(outcome.cause, kind);
    if (file) return { texts: [{ ...about, text: file.source, seen: () => never(sentence) }] };
    return { texts: [], problems: UNSEARCHED.includes(outcome.cause.kind) ? [`${about.name}: ${sentence}`] : [] };
  }
  const origins = outcome.lineOrigins();
  // The rest of a configuration file is no memory, and may hold keys.
  if (!file) {
    const place = { path, line: origins[0] ?? 1 };
    return { texts: [{ ...about, text: outcome.text, seen: () => whenSent, placeOf: () => place }] };
  }
  const seen = (line: number): string =>
    !outcome.cut || origins.includes(line) ? whenSent : never('it is in the part that is cut');
  return { texts: [{ ...about, text: file.source, seen }] };
}

export async function noteTexts(launch: CodexLaunch): Promise<Gathered[]> {
  const wording = new Wording(launch);
  const seen = launch.memories.isOn ? 'when it searches its memories' : never('memories are off');
  const texts: Searchable[] = [];
  const walk = await walkMemoryFiles(launch.disk, launch.memories);
  const problems = describeGaps(wording, walk);
  for (const { path } of walk.files) {
    const { value } = await readFile(launch, path, TEXT);
    const name = wording.path(path);
    if (value) texts.push({ source: 'codex-memory', path, name, text: value.source, seen: () => seen });
    else problems.push(`${name}: it is over 4 MiB, or cannot be read`);
  }
  return [{ texts, problems }];
}

/** Of a subagent only its instructions count: the rest of its file is configuration. */
function definitionText(wording: Wording, { kind, path, file, body, cause }: Definition): Gathered {
  const about = { source: kind === 'skill' ? 'skill' : 'instructions', path, name: wording.path(path) };
  const isUsable = !cause || cause.kind === 'on-request';
  const seen = (): string => (isUsable ? 'when it is used' : never(wording.cause(cause, kind).sentence));
  if (kind === 'agent')
    return { texts: body ? [{ ...about, text: body, seen, placeOf: () => ({ path, line: 1 }) }] : [] };
  if (file) return { texts: [{ ...about, text: file.source, seen }] };
  return { texts: [], problems: [`${about.name}: it is over 4 MiB, or cannot be read`] };
}

/** What Codex has in the launch, and in the launches below it. */
export async function instructionTexts({ launch, launches }: CodexInventory): Promise<Gathered[]> {
  const wording = new Wording(launch);
  const { paths } = launch.disk;
  const { summary } = launch.memories;
  // A launch that fails has no outcomes, and its summary is still there.
  const outcomes = launch.failure && summary ? [summary] : launch.outcomes;
  const textsBelow = launches.slice(1).flatMap((below) => {
    const own = below.outcomes.filter(({ path }) => paths.contains(below.folder, path));
    return own.map((outcome) => outcomeText(wording, outcome, `when it starts in ${wording.path(below.folder)}/`));
  });
  const definitions = uniqueBy((await Promise.all(launches.map(loadDefinitions))).flat(), ({ path }) => path);
  return [
    ...outcomes.map((outcome) => outcomeText(wording, outcome, 'at launch')),
    ...textsBelow,
    ...definitions.map((it) => definitionText(wording, it)),
  ];
}
