import { MAX_FILE_BYTES } from '../../../base/limits';
import { findSecrets, type Secret } from '../../../formats/secrets';
import type { Reader } from '../../../workspace/disk';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { type Sharing, sharingOf } from '../../../workspace/git/sharing';
import { trackedFiles } from '../../../workspace/git/tracked';
import { topFolderOf } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';
import { type CheckInput, type Occurrence, where } from '../finding';
import { hasPersonalName, homeFoldersOf } from '../personal-files';

export const SECRETS: Reader<Secret[]> = {
  maxBytes: MAX_FILE_BYTES,
  keepsNoText: true,
  parse: ({ source }) => findSecrets(source),
};

/** A project without git is still handed on, but for the files that are personal by their place or name. */
async function sharingWithoutGit({ launch }: CheckInput, path: string): Promise<Sharing> {
  const { paths } = launch.disk;
  const isPersonal = hasPersonalName(launch, path) || homeFoldersOf(launch).some((home) => paths.contains(home, path));
  return isPersonal || (await ignoreStatus(launch, path)).ignored ? 'private' : 'addable';
}

async function verdictOn(
  input: CheckInput,
  path: string,
): Promise<Pick<Occurrence, 'severity' | 'message'> | undefined> {
  const { launch } = input;
  const sharing = await (launch.git ? sharingOf(launch, path) : sharingWithoutGit(input, path));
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

async function secretsIn(input: CheckInput, realPath: string): Promise<Occurrence[]> {
  const { disk } = input.launch;
  const found = (await disk.read(realPath, SECRETS)).value ?? [];
  const verdict = found.length > 0 && (await verdictOn(input, realPath));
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
export async function sharedSecrets(input: CheckInput, files: readonly string[]): Promise<Occurrence[]> {
  const { launch, pacer } = input;
  const { disk } = launch;
  const realPaths = new Set<string>();
  for (const path of files) realPaths.add((await disk.locate(path)).realPath);
  const occurrences: Occurrence[] = [];
  for (const realPath of realPaths) {
    if (!disk.paths.contains(topFolderOf(launch), realPath)) continue;
    await pacer.pause();
    occurrences.push(...(await secretsIn(input, realPath)));
  }
  return occurrences;
}
