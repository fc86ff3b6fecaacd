// Claude Code's own cases of findings that every assistant has.
import { hiddenCharacters } from '../../../../analysis/findings/content/hidden-characters';
import { firstLine, fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import { findKeys, privateContent } from '../../../../analysis/findings/repository/private-content';
import { isImportable } from '../../../../assistants/claude-code/import-target';
import { loadingFiles } from '../../../../assistants/inventory';
import type { Paths } from '../../../../base/paths';
import { isMisreadForBom } from '../../../../formats/document';
import type { Mention } from '../../../../formats/memory-document';
import { pathSpan } from '../../../../formats/mentions';
import { KEY_FILE } from '../../../../workspace/credential-files';
import type { ClaudeCheck, Readable } from '../check';

export const misreadBom: ClaudeCheck = {
  ...hiddenCharacters,
  find: (input) =>
    loadingFiles(input)
      .filter(({ document }) => document.encoding === 'utf-8' && isMisreadForBom(document))
      .map(({ source: { path }, document: { source } }) => ({
        ...firstLine(path, source),
        message:
          'The byte order mark before this keeps Claude Code from taking it for a comment or a code block, so it is read as text.',
        fixes: () => fix('remove-bom', 'Remove the byte order mark', path, source, [{ start: 0, end: 1, text: '' }]),
      })),
};

/** Such as `@aws-sdk/credentials`. */
const PACKAGE_NAME = /^\w[\w-]*\/credentials$/;

const namesKeys = (paths: Paths, { flaw, path }: Mention): boolean =>
  !flaw && KEY_FILE.test(path) && !PACKAGE_NAME.test(path) && isImportable(paths, path);

/** Also where the file is absent: a key file is never in a fresh clone, and still loads on a developer's machine. */
function importsByName(paths: Paths, { source: { path }, document }: Readable): Occurrence[] {
  return document.mentions
    .filter((mention) => namesKeys(paths, mention))
    .map((mention) => ({
      ...where(path, document, mention.span),
      message: `Wherever this import loads, all of ${mention.path} goes to the model, keys included.`,
      fixes: () =>
        fix('name-without-import', 'Name the file without importing it', path, document.source, [
          { ...pathSpan(mention), text: `\`${mention.path}\`` },
        ]),
    }));
}

/** Imports of a key file, by its name or through a link, and of settings that hold a key. */
export const keyImports: ClaudeCheck = {
  ...privateContent,
  async find(input) {
    const { disk } = input.launch;
    const occurrences = loadingFiles(input).flatMap((file) => importsByName(disk.paths, file));
    for (const instruction of input.instructions) {
      const imported = instruction.source.import;
      if (!imported || namesKeys(disk.paths, imported.mention)) continue;
      const place = where(imported.by.path, imported.document, imported.mention.span);
      occurrences.push(...(await findKeys(input.launch, instruction, place)));
    }
    return occurrences;
  },
};
