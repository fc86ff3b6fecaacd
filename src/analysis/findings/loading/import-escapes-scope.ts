import { BOM, lineEndingOf, withLineEnding } from '../../../base/text';
import { writeFields } from '../../../formats/fields';
import { type Check, type Finding, fix, loadingFiles, where } from '../finding';

export const importEscapesScope: Check = (subject) =>
  loadingFiles(subject).flatMap(({ source, document, when }): Finding[] => {
    const { paths } = subject.launch.disk;
    if (!source.import || !source.viaRules || when === 'pattern' || !source.import.document.patterns.length) return [];
    const { by, document: rule, mention } = source.import;
    const name = paths.name(source.path);
    const start = Number(document.source.startsWith(BOM));
    return [
      {
        ...where(by.path, rule, mention.span),
        code: 'import-escapes-scope',
        severity: 'warning',
        message: `${name} loads ${when === 'launch' ? 'at every launch' : 'with every file in this folder'}: an import does not take on the paths of its rule.`,
        fixes() {
          if (document.frontMatter || paths.extension(name) !== '.md') return [];
          const text = withLineEnding(
            writeFields({ paths: rule.patterns.map((pattern) => pattern.text) }),
            lineEndingOf(document.source),
          );
          return fix(`Give ${name} the same paths`, source.path, document.source, [{ start, end: start, text }]);
        },
      },
    ];
  });
