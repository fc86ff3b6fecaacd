import { firstLine } from '../../../analysis/findings/finding';
import { undetermined } from '../../../analysis/findings/undetermined';
import { loadDefinitions } from '../../../assistants/codex/launch';
import { isOurLimit } from '../../../assistants/codex/reading';
import { uniqueBy } from '../../../base/collections';
import { DOCUMENT } from '../../../formats/document-reader';
import { PathNames } from '../../../workspace/path-names';
import { type CodexCheck, instructionFilesOf } from './check';

/** `undetermined`, for the files of Codex. */
export const codexUndetermined: CodexCheck = {
  ...undetermined,
  async find({ launch, launches }) {
    const layers = launches.flatMap((it) => it.layers);
    const unchecked = layers.filter(({ fault }) => isOurLimit(fault)).map(({ path }) => path);
    for (const { path } of uniqueBy(launches.flatMap(instructionFilesOf), (it) => it.path)) {
      if ((await launch.disk.read(path, DOCUMENT)).value?.markdownUndetermined) unchecked.push(path);
    }
    for (const { path, cause } of await loadDefinitions(launch)) if (isOurLimit(cause?.kind)) unchecked.push(path);
    const names = new PathNames(launch);
    return [...new Set(unchecked)].map((path) => ({
      ...firstLine(path),
      message: `${names.path(path)} cannot be read, or is past one of our limits. It was not fully checked for Codex.`,
    }));
  },
};
