import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import { MAX_FILE_BYTES } from '../../../base/limits';
import { findSecrets, type Secret } from '../../../formats/secrets';
import type { Reader } from '../../../workspace/disk';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { type Sharing, sharingOf } from '../../../workspace/git/sharing';
import { trackedFiles } from '../../../workspace/git/tracked';
import { TEXT } from '../../../workspace/text-reader';
import { type Occurrence, type Subject, where } from '../finding';
import { instructionFiles } from './instruction-files';

const SECRETS: Reader<Secret[]> = {
  maxBytes: MAX_FILE_BYTES,
  keepsNoText: true,
  parse: ({ source }) => findSecrets(source),
};

/** A project without git is still handed on, but for the files that are personal by their place or name. */
async function sharingWithoutGit({ launch }: Subject, path: string): Promise<Sharing> {
  const { paths } = launch.disk;
  const isPersonal =
    paths.name(path) === CLAUDE_LOCAL_MD ||
    paths.contains(launch.configDir, path) ||
    paths.withSlashes(path).includes('/.claude/agent-memory-local/');
  return isPersonal || (await ignoreStatus(launch, path)).ignored ? 'private' : 'addable';
}

async function verdictOn(
  subject: Subject,
  path: string,
): Promise<Pick<Occurrence, 'severity' | 'message'> | undefined> {
  const { launch } = subject;
  const sharing = await (launch.git ? sharingOf(launch, path) : sharingWithoutGit(subject, path));
  if (sharing === 'private') return undefined;
  if (sharing !== 'unknown') {
    return { severity: 'error', message: 'in a file that is shared with the project. Remove it and replace the key.' };
  }
  const { unknownBecause = '' } = await trackedFiles(launch);
  return {
    severity: launch.git?.port ? 'warning' : 'information',
    message: `in an ignored file that git may track all the same. ${unknownBecause}`.trim(),
  };
}

async function secretsIn(subject: Subject, realPath: string): Promise<Occurrence[]> {
  const { disk } = subject.launch;
  const found = (await disk.read(realPath, SECRETS)).value ?? [];
  const verdict = found.length > 0 && (await verdictOn(subject, realPath));
  const file = verdict && (await disk.read(realPath, TEXT)).value;
  if (!file) return [];
  return found.map(({ span, kind }) => ({
    ...where(realPath, file, span),
    isSecret: true,
    severity: verdict.severity,
    message: `This looks like a secret (${kind}), ${verdict.message}`,
  }));
}

/** Behind a link, it is the file with the text that is shared or not. */
export async function sharedSecrets(subject: Subject): Promise<Occurrence[]> {
  const { launch, pacer } = subject;
  const { disk } = launch;
  const realPaths = new Set<string>();
  for (const path of await instructionFiles(subject)) realPaths.add((await disk.locate(path)).realPath);
  const occurrences: Occurrence[] = [];
  for (const realPath of realPaths) {
    if (!disk.paths.contains(launch.git?.checkout ?? launch.folder, realPath)) continue;
    await pacer.pause();
    occurrences.push(...(await secretsIn(subject, realPath)));
  }
  return occurrences;
}
