// Skills that `npx skills` copied into the project. The next update undoes an edit, so their faults are for their makers.
import { valueAt } from '../../base/collections';
import { MAX_FILE_BYTES } from '../../base/limits';
import { parseJson } from '../../formats/json';
import type { Reader } from '../../workspace/disk';
import type { Site } from '../../workspace/site';
import type { ReferringFile } from './referring-files';

const LOCK: Reader<unknown> = { maxBytes: MAX_FILE_BYTES, parse: ({ source }) => parseJson(source) };

export async function isOfInstalledSkill(
  { disk }: Site,
  { skillFolder, bases: [owner] }: ReferringFile,
): Promise<boolean> {
  if (!skillFolder || !owner) return false;
  const lock = (await disk.read(disk.paths.child(owner, 'skills-lock.json'), LOCK)).value;
  const entry = valueAt(lock, 'skills', disk.paths.name(skillFolder));
  return !!entry && valueAt(entry, 'sourceType') !== 'local';
}
