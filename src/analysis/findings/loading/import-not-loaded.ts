import type { Cause, ImportMistake } from '../../../assistants/claude-code/entries';
import { MAX_IMPORT_HOPS } from '../../../assistants/claude-code/names';
import { type Check, fix, type Occurrence, where } from '../finding';

const IMPORT_MISTAKES: Readonly<Record<ImportMistake, string>> = {
  space: 'a space ends the path unless it is written as "\\ "',
  quotes: 'an import cannot be in quotes',
  punctuation: 'the punctuation next to it becomes part of the word',
  'first-character': 'a path must start with an ASCII letter, a digit, ./ or ~/',
  backslash: 'a backslash ends the path',
  'base-folder': 'imports are relative to the importing file',
};

const WHY: Partial<Record<Cause['kind'], string>> = {
  missing: 'there is no such file',
  folder: 'it is a folder',
  'file-type': 'Claude Code does not import this file type',
  'too-deep': `it is more than ${MAX_IMPORT_HOPS} imports deep`,
  'needs-approval': 'it is outside the launch folder, and needs approval in Claude Code',
  'outside-on-read': 'a file that loads on read cannot import from outside the launch folder',
  'dangling-link': 'it is a link to nothing',
  'link-loop': 'it is a link that leads to itself',
  special: 'it is a device or a pipe',
  unreadable: 'it cannot be read',
  'too-large': 'it is over 4 MiB',
  network: 'network paths are never imported',
};

export const importNotLoaded: Check = {
  code: 'import-not-loaded',
  grade: 'warning',
  summary: 'An import loads nothing.',
  help: "The file is missing, of a type that does not import, more than four imports deep, or outside the launch folder without approval; or the import is spoilt by an unescaped space, quotes, a backslash, glued punctuation, a first character that is not ASCII, or the wrong base folder. The fix rewrites it if the file that was meant exists. A shared file's import of a missing personal one (`@~/…`, `*.local.*`) is only information. Prose such as `@types/node` and `@team` is not reported.",
  fixes: [{ id: 'repair-import', safe: false, summary: 'Rewrites the import to lead to the file that was meant.' }],
  find: ({ deadImports, launch }) =>
    deadImports.flatMap(({ source, cause }): Occurrence[] => {
      const why = cause.kind === 'import-mistake' ? IMPORT_MISTAKES[cause.mistake] : WHY[cause.kind];
      if (!why || !source.import) return [];
      const { by, document, mention } = source.import;
      const repair = cause.kind === 'import-mistake' ? cause.repair : undefined;
      // A shared file may name a personal one that only some people have.
      const isOptional = cause.kind === 'missing' && by.scope === 'project' && /^~\/|\.local\./.test(mention.path);
      return [
        {
          ...where(by.path, document, repair ?? mention.span),

          severity: isOptional ? 'information' : 'warning',
          message: `Claude Code does not load ${launch.disk.paths.name(source.path)}: ${why}.`,
          fixes: () =>
            repair ? fix('repair-import', `Change to ${repair.text.trim()}`, by.path, document.source, [repair]) : [],
        },
      ];
    }),
};
