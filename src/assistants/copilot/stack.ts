import { flatMapAsync, getOrMake } from '../../base/collections';
import { type Loaded, type Skipped, splitSkipped, type Stack, type When } from '../../model/stack';
import { underGivenFolder } from '../../workspace/site';
import { type Addition, type Coverage, type StackQuestion, UnknownViewpoint } from '../assistant';
import { attachedText, attachedTokens } from './document';
import { type Attachment, type CopilotFile, isAttachable, isUndetermined, passedOver } from './files';
import type { CopilotLaunch } from './launch';
import { listFiles } from './listing';
import { listMainFiles } from './main-files';
import { addedBy, bareRequest, makeRequest, matchFiles } from './request';
import { Wording } from './wording';

function describeAttachment(wording: Wording, file: Attachment, when: When, withOrigins = false): Loaded {
  const text = attachedText(file.document);
  return {
    ...wording.entry(file, wording.reason(file)),
    ...(file.link && { kind: 'import', importedBy: file.link.from.path }),
    when,
    text,
    tokens: attachedTokens(file.document),
    lineOrigins: withOrigins ? text.split('\n').map((_, index) => index + 1) : undefined,
  };
}

/** The files that other assistants would load: from the top of the repository down to the attached file. */
function findOutOfReach(launch: CopilotLaunch, file: string | undefined): Promise<CopilotFile[]> {
  const { disk, git, workspace, roots } = launch;
  const { paths } = disk;
  const above = paths.lineage(workspace).filter((folder) => git && paths.contains(git.checkout, folder));
  const below = file && paths.contains(workspace, file) ? paths.below(workspace, paths.parent(file)) : [];
  return flatMapAsync([...above, ...below], async (folder) => {
    if (roots.includes(folder)) return [];
    const kind = below.includes(folder) ? 'in-subfolder' : 'above-workspace';
    return (await listMainFiles(launch, folder)).map(({ path }) => passedOver(launch, path, { kind }));
  });
}

export async function resolveStack(launch: CopilotLaunch, question: StackQuestion): Promise<Stack> {
  const { viewpoint = { kind: 'main' }, withOrigins, withSkippedTokens } = question;
  if (viewpoint.kind !== 'main') throw new UnknownViewpoint('Copilot can be shown for a chat in agent mode only.');
  const file = question.file && underGivenFolder(launch, question.file);
  const wording = new Wording(launch);
  const bare = await bareRequest(launch);
  const request = file ? await makeRequest(launch, matchFiles(launch, file)) : bare;
  const known = new Set([...request.attached, ...request.passedOver].map(({ path }) => path));
  const outOfReach = (await findOutOfReach(launch, file)).filter(({ path }) => !known.has(path));
  const skipped = [...request.passedOver, ...outOfReach].flatMap((it): Skipped[] => {
    const tokens = withSkippedTokens && it.document ? attachedTokens(it.document) : undefined;
    return it.cause ? [{ ...wording.skipped(it, it.cause), tokens }] : [];
  });
  return {
    assistant: 'copilot',
    launchFolder: launch.folder,
    file: question.file,
    fileIsOutside: !!file && !launch.disk.paths.contains(launch.workspace, file),
    viewpoint,
    loaded: [
      ...bare.attached.map((it) => describeAttachment(wording, it, 'launch', withOrigins)),
      ...(await addedBy(launch, request)).map((it) => describeAttachment(wording, it, 'read', withOrigins)),
    ],
    listed: listFiles(launch, withSkippedTokens),
    skillsAreUnknown: true,
    hooks: [],
    ...splitSkipped(skipped),
  };
}

/** What attaching each file of a project adds. Files that match the same patterns share one answer. */
export function coverageOf(launch: CopilotLaunch): Coverage {
  const wording = new Wording(launch);
  const known = new Map<string, Promise<Addition>>();

  function additionFor(matched: readonly CopilotFile[]): Promise<Addition> {
    const key = matched.map((it) => Number(isAttachable(it)) + 2 * Number(isUndetermined(it))).join('');
    return getOrMake(known, key, async () => {
      const request = await makeRequest(launch, matched);
      const parts = (await addedBy(launch, request)).map((it) => describeAttachment(wording, it, 'read'));
      return { parts, undetermined: request.passedOver.some(isUndetermined) };
    });
  }

  return {
    of: ({ path, files }, pacer) =>
      flatMapAsync(files, async (name) => {
        await pacer.pause();
        return [await additionFor(matchFiles(launch, launch.disk.paths.child(path, name)))];
      }),
  };
}
