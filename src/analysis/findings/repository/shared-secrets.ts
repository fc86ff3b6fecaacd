import { flatMapAsync } from '../../../base/collections';
import { MAX_FILE_BYTES } from '../../../base/limits';
import { findSecrets, type Secret } from '../../../formats/secrets';
import type { Reader } from '../../../workspace/disk';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { type Sharing, sharingOf } from '../../../workspace/git/sharing';
import { trackedFiles } from '../../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';
import { type CheckInput, type Occurrence, type Problem, where } from '../finding';
import { hasPersonalName, homeFoldersOf } from '../personal-files';

export const SECRETS: Reader<Secret[]> = {
  maxBytes: MAX_FILE_BYTES,
  keepsNoText: true,
  parse: ({ source }) => findSecrets(source),
};

/** A project without git is still handed on, but for the files that are personal by their place or name. */
async function sharingWithoutGit(launch: Site, path: string): Promise<Sharing> {
  const { paths } = launch.disk;
  const isPersonal = hasPersonalName(launch, path) || homeFoldersOf(launch).some((home) => paths.contains(home, path));
  return isPersonal || (await ignoreStatus(launch, path)).ignored ? 'private' : 'addable';
}

async function verdictOn(launch: Site, path: string): Promise<Problem | undefined> {
  const sharing = await (launch.git ? sharingOf(launch, path) : sharingWithoutGit(launch, path));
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

async function secretsIn(launch: Site, realPath: string): Promise<Occurrence[]> {
  const { disk } = launch;
  const found = (await disk.read(realPath, SECRETS)).value ?? [];
  const verdict = found.length > 0 && (await verdictOn(launch, realPath));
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
export async function sharedSecrets({ launch, pacer }: CheckInput, files: readonly string[]): Promise<Occurrence[]> {
  const { disk } = launch;
  const realPaths = new Set<string>();
  for (const path of files) realPaths.add((await disk.locate(path)).realPath);
  return flatMapAsync(realPaths, async (realPath) => {
    await pacer.pause();
    return disk.paths.contains(topFolderOf(launch), realPath) ? secretsIn(launch, realPath) : [];
  });
}
