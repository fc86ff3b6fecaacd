import { BOM, lineEndingOf, withLineEnding } from '../../../base/text';
import { writeFields } from '../../../formats/fields';
import { type Check, fix, loadingFiles, type Occurrence, where } from '../finding';

export const importEscapesScope: Check = {
  code: 'import-escapes-scope',
  grade: 'warning',
  summary: "A scoped rule's import loads at every launch.",
  help: "A scoped rule imports a file, which then loads at every launch. The fix gives that file the rule's `paths:`.",
  fixes: [{ id: 'same-paths', safe: false, summary: "Gives the imported file the rule's paths." }],
  find: (subject) =>
    loadingFiles(subject).flatMap(({ source, document, when }): Occurrence[] => {
      const { paths } = subject.launch.disk;
      if (!source.import || !source.viaRules || when === 'pattern' || !source.import.document.patterns.length)
        return [];
      const { by, document: rule, mention } = source.import;
      const name = paths.name(source.path);
      const start = Number(document.source.startsWith(BOM));
      return [
        {
          ...where(by.path, rule, mention.span),

          message: `${name} loads ${when === 'launch' ? 'at every launch' : 'with every file in this folder'}: an import does not take on the paths of its rule.`,
          fixes() {
            if (document.frontMatter || paths.extension(name) !== '.md') return [];
            const text = withLineEnding(
              writeFields({ paths: rule.patterns.map((pattern) => pattern.text) }),
              lineEndingOf(document.source),
            );
            return fix('same-paths', `Give ${name} the same paths`, source.path, document.source, [
              { start, end: start, text },
            ]);
          },
        },
      ];
    }),
};
