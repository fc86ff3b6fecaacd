import type { Loaded, Skipped, Stack, When } from '../../model/stack';
import { underGivenFolder } from '../../workspace/site';
import type { StackQuestion } from '../assistant';
import { attachedText, attachedTokens } from './document';
import { type Attachment, type CopilotFile, passedOver } from './files';
import type { CopilotLaunch } from './launch';
import { listFiles } from './listing';
import { listMainFiles } from './main-files';
import { addedBy, bareRequest, makeRequest, matchFiles } from './request';
import { Wording } from './wording';

export function describeAttachment(wording: Wording, file: Attachment, when: When, withOrigins = false): Loaded {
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
async function findOutOfReach(launch: CopilotLaunch, file: string | undefined): Promise<CopilotFile[]> {
  const { disk, git, workspace, roots } = launch;
  const { paths } = disk;
  const above = paths.lineage(workspace).filter((folder) => git && paths.contains(git.checkout, folder));
  const below = file && paths.contains(workspace, file) ? paths.below(workspace, paths.parent(file)) : [];
  const found: CopilotFile[] = [];
  for (const folder of [...above, ...below].filter((it) => !roots.includes(it))) {
    const kind = below.includes(folder) ? 'in-subfolder' : 'above-workspace';
    for (const { path } of await listMainFiles(launch, folder)) found.push(passedOver(launch, path, { kind }));
  }
  return found;
}

export async function resolveStack(launch: CopilotLaunch, question: StackQuestion): Promise<Omit<Stack, 'assistant'>> {
  const { withOrigins, withSkippedTokens } = question;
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
    launchFolder: launch.folder,
    file: question.file,
    fileIsOutside: !!file && !launch.disk.paths.contains(launch.workspace, file),
    viewpoint: { kind: 'main' },
    loaded: [
      ...bare.attached.map((it) => describeAttachment(wording, it, 'launch', withOrigins)),
      ...(await addedBy(launch, request)).map((it) => describeAttachment(wording, it, 'read', withOrigins)),
    ],
    listed: listFiles(launch, withSkippedTokens),
    skillsAreUnknown: true,
    hooks: [],
    notLoaded: skipped.filter(({ isUndetermined }) => !isUndetermined),
    undetermined: skipped.filter(({ isUndetermined }) => isUndetermined),
  };
}
