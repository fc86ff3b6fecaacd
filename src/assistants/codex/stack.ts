import { flatMapAsync } from '../../base/collections';
import { estimateTokens } from '../../formats/tokens';
import { type Entry, type Loaded, placeAt, type Skipped, splitSkipped, type Stack } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import { type StackQuestion, UnknownViewpoint } from '../assistant';
import { type Cause, type CodexEntry, isSent, type Sent, type Unsent } from './entries';
import { filesForClaude, GETS_NOTHING } from './for-claude';
import { chooseProjectFile, foldersOnTheWay } from './instruction-files';
import { type CodexLaunch, loadDefinitions } from './launch';
import { describeListed, describeUnlisted } from './listings/describe';
import { isOurLimit } from './reading';
import { isMistake, Wording } from './wording';

const NOT_TO_OPEN = ['folder', 'special', 'dangling-link', 'link-loop', 'network', 'credentials'];

/** The files that a person might expect to load: those above the root, and those on the way to `file`. */
function outOfReach(launch: CodexLaunch, file: string | undefined): Promise<Unsent[]> {
  const { disk, folder, root = folder } = launch;
  const { paths } = disk;
  const onTheWay = foldersOnTheWay(launch);
  const toFile = file && paths.contains(root, file) ? paths.below(root, paths.parent(file)) : [];
  const causeFor = (holder: string): Cause => {
    if (!paths.contains(root, holder)) return { kind: 'above-root' };
    return { kind: paths.contains(folder, holder) ? 'below-launch' : 'off-the-way' };
  };
  return flatMapAsync([...paths.lineage(root), ...toFile], async (holder) => {
    if (onTheWay.some((it) => paths.same(it, holder))) return [];
    const { chosen } = await chooseProjectFile(launch, holder);
    const isListed = launch.outcomes.some(({ path }) => path === chosen?.path);
    return chosen?.file && !isListed ? [{ ...chosen, cause: causeFor(holder) }] : [];
  });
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
  const { path, kind, file, cause } = unsent;
  const entry = describeEntry(wording, unsent);
  return {
    ...entry,
    why: { code: cause.kind, ...wording.cause(cause, kind, entry.isFile ? placeAt(path) : undefined) },
    tokens: file && estimateTokens(file.source.trim()),
    isMistake: isMistake(cause),
    isUndetermined: isOurLimit(cause.kind) || cause.kind === 'after-undetermined',
    finding: cause.kind === 'for-claude' ? GETS_NOTHING : undefined,
    isBelowLaunch: cause.kind === 'below-launch',
  };
}

export async function resolveStack(launch: CodexLaunch, question: StackQuestion): Promise<Stack> {
  if (question.viewpoint && question.viewpoint.kind !== 'main') {
    throw new UnknownViewpoint('Codex can be shown for its main conversation only.');
  }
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
    assistant: 'codex',
    launchFolder: folder,
    file,
    fileIsOutside: !!file && !disk.paths.contains(folder, file),
    viewpoint: { kind: 'main' },
    autoMemoryDir: memories.isOn && !failure ? memories.folder : undefined,
    failsToStart: failure && wording.failure(failure),
    loaded: outcomes.filter(isSent).map((it) => describeSent(wording, it, question.withOrigins)),
    listed: definitions.filter(({ cause }) => !cause).map(describeListed),
    hooks: [],
    ...splitSkipped(skipped),
  };
}
