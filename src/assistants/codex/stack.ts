import { estimateTokens } from '../../formats/tokens';
import type { Entry, Loaded, Skipped, Stack } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import type { StackQuestion } from '../assistant';
import { type Cause, isSent, type CodexEntry, type Sent, type Unsent } from './entries';
import { filesForClaude, GETS_NOTHING } from './for-claude';
import { chooseProjectFile, foldersOnTheWay } from './instruction-files';
import type { CodexLaunch } from './launch';
import { loadDefinitions } from './listings/definitions';
import { describeListed, describeUnlisted } from './listings/describe';
import { isOurLimit } from './reading';
import { Wording } from './wording';

/** Causes that are how things are meant to work; the others deserve a look. */
const ROUTINE: readonly Cause['kind'][] = ['blank', 'below-launch', 'off-the-way', 'above-root', 'memories-off'];

const NOT_TO_OPEN: readonly Cause['kind'][] = [
  'folder',
  'special',
  'dangling-link',
  'link-loop',
  'network',
  'credentials',
];

const isUndetermined = ({ cause }: Unsent): boolean => isOurLimit(cause.kind) || cause.kind === 'after-undetermined';

/** The files that a person might expect to load: those above the root, and those on the way to `file`. */
async function outOfReach(launch: CodexLaunch, file: string | undefined): Promise<Unsent[]> {
  const { disk, folder, root = folder } = launch;
  const { paths } = disk;
  const onTheWay = foldersOnTheWay(launch);
  const toFile = file && paths.contains(root, file) ? paths.below(root, paths.parent(file)) : [];
  const causeFor = (holder: string): Cause => {
    if (!paths.contains(root, holder)) return { kind: 'above-root' };
    return { kind: paths.contains(folder, holder) ? 'below-launch' : 'off-the-way' };
  };
  const unsent: Unsent[] = [];
  for (const holder of [...paths.lineage(root), ...toFile]) {
    if (onTheWay.some((it) => paths.same(it, holder))) continue;
    const { chosen } = await chooseProjectFile(launch, holder);
    const isListed = launch.outcomes.some(({ path }) => path === chosen?.path);
    if (chosen?.file && !isListed) unsent.push({ ...chosen, cause: causeFor(holder) });
  }
  return unsent;
}

function describeEntry(wording: Wording, outcome: CodexEntry): Omit<Entry, 'why'> {
  const { path, scope, kind, file, cause } = outcome;
  const isFile = !cause || !NOT_TO_OPEN.includes(cause.kind);
  return { path, name: wording.name(outcome), scope, kind, isFile, unsaved: file && !file.bytes };
}

function describeSent(wording: Wording, sent: Sent, withOrigins = false): Loaded {
  return {
    ...describeEntry(wording, sent),
    why: wording.reason(sent),
    when: 'launch',
    text: sent.text,
    tokens: estimateTokens(sent.text) + (sent.wrapperTokens ?? 0),
    cut: sent.cut,
    lineOrigins: withOrigins ? sent.lineOrigins() : undefined,
  };
}

export function describeUnsent(wording: Wording, unsent: Unsent): Skipped {
  const { path, file, cause } = unsent;
  const entry = describeEntry(wording, unsent);
  return {
    ...entry,
    why: { code: cause.kind, place: entry.isFile ? { path, line: 1 } : undefined, ...wording.cause(cause) },
    tokens: file && estimateTokens(file.source.trim()),
    isMistake: !ROUTINE.includes(cause.kind),
    isUndetermined: isUndetermined(unsent),
    finding: cause.kind === 'for-claude' ? GETS_NOTHING : undefined,
    isBelowLaunch: cause.kind === 'below-launch',
  };
}

export async function resolveStack(launch: CodexLaunch, question: StackQuestion): Promise<Omit<Stack, 'assistant'>> {
  const { disk, folder, failure, memories } = launch;
  const wording = new Wording(launch);
  const file = question.file && underRealFolder(launch, question.file);
  const outcomes = failure
    ? []
    : [...launch.outcomes, ...(await outOfReach(launch, file)), ...(await filesForClaude(launch))];
  const definitions = await loadDefinitions(launch);
  const skipped = [
    ...outcomes.flatMap((it) => (isSent(it) ? [] : describeUnsent(wording, it))),
    ...definitions.flatMap((it) => (it.cause ? describeUnlisted(wording, it, it.cause) : [])),
  ];
  return {
    launchFolder: folder,
    file,
    fileIsOutside: !!file && !disk.paths.contains(folder, file),
    viewpoint: { kind: 'main' },
    autoMemoryDir: memories.isOn && !failure ? memories.folder : undefined,
    failsToStart: failure && wording.failure(failure),
    loaded: outcomes.filter(isSent).map((it) => describeSent(wording, it, question.withOrigins)),
    listed: definitions.filter(({ cause }) => !cause).map(describeListed),
    hooks: [],
    notLoaded: skipped.filter((it) => !it.isUndetermined),
    undetermined: skipped.filter((it) => it.isUndetermined),
  };
}
