import { editOf } from '../../../../analysis/edits/file-changes';
import { type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import { type Import, isUnscopedByImport, rootOf } from '../../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { loadingFiles } from '../../../../assistants/inventory';
import { lineAround, type TextEdit } from '../../../../base/text';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck, Readable } from '../check';

/** A line that holds only the import goes. In a sentence the path stays, without its `@`. */
function withoutImport({ document: { source }, mention: { span } }: Import): TextEdit {
  const line = lineAround(source, span.start);
  const rest = source.slice(line.start, span.start) + source.slice(span.end, line.end);
  return rest.trim()
    ? { start: span.start, end: span.start + 1, text: '' }
    : { start: line.start, end: line.next, text: '' };
}

function occurrenceOf(launch: ClaudeLaunch, { source, when }: Readable, imported: Import): Occurrence {
  const { by, document, mention } = imported;
  const names = new PathNames(launch);
  const name = names.paths.name(source.path);
  const occasion =
    when === 'launch' ? 'at every launch' : `with every file under ${names.path(rootOf(source).folder)}/`;
  const fix: Fix = {
    id: 'drop-import',
    title: `Stop importing ${name}`,
    changes: [editOf(by.path, document.source, [withoutImport(imported)])],
    intent: { loads: [{ path: source.path }], mayChange: [by.path], drops: [{ path: by.path, span: mention.span }] },
  };
  return {
    ...where(by.path, document, mention.span),
    message: `${name} now loads ${occasion}: an import takes no notice of a rule's paths.`,
    fixes: () => [fix],
  };
}

export const importUnscopesRule: ClaudeCheck = {
  code: 'import-unscopes-rule',
  grade: 'warning',
  summary: 'A CLAUDE.md imports a scoped rule, so its paths are ignored.',
  help: 'A rule needs no import. Once a CLAUDE.md imports it, it loads whenever that file does.',
  fixes: [{ id: 'drop-import', safe: false, summary: 'Takes the import out.' }],
  find: (input) =>
    loadingFiles(input)
      .filter(isUnscopedByImport)
      .flatMap((file) => (file.source.import ? [occurrenceOf(input.launch, file, file.source.import)] : [])),
};
