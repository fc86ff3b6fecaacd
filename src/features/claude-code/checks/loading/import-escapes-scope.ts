import { fix, type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import { importTarget } from '../../../../assistants/claude-code/import-target';
import { loadingFiles } from '../../../../assistants/inventory';
import { BOM, lineEndingOf, withLineEnding } from '../../../../base/text';
import { writeFields } from '../../../../formats/fields';
import type { ClaudeCheck, ClaudeInput, Readable } from '../check';

async function importersOf(input: ClaudeInput, path: string): Promise<Readable[]> {
  const { launch } = input;
  const { disk } = launch;
  const importers: Readable[] = [];
  for (const file of loadingFiles(input)) {
    const folder = disk.paths.parent((await disk.locate(file.source.path)).realPath);
    const targets = file.document.mentions
      .filter(({ flaw }) => !flaw)
      .map((it) => importTarget(launch, folder, it.path));
    if (targets.includes(path)) importers.push(file);
  }
  return importers;
}

/** A file has one list of paths, so it gets those of every rule that imports it. */
async function samePaths(input: ClaudeInput, { source, document }: Readable): Promise<Fix[]> {
  const { paths } = input.launch.disk;
  if (document.frontMatter || paths.extension(source.path) !== '.md') return [];
  const rules = await importersOf(input, source.path);
  if (rules.some((rule) => rule.when !== 'pattern' || rule.source.folder !== source.folder)) return [];
  const patterns = new Set(rules.flatMap((rule) => rule.document.patterns.map(({ text }) => text)));
  const start = Number(document.source.startsWith(BOM));
  const text = withLineEnding(writeFields({ paths: [...patterns] }), lineEndingOf(document.source));
  const whose = rules.length > 1 ? `the paths of the ${rules.length} rules that import it` : 'the same paths';
  const alongside = rules.map((rule) => rule.source.path);
  return fix(
    'same-paths',
    `Give ${paths.name(source.path)} ${whose}`,
    source.path,
    document.source,
    [{ start, end: start, text }],
    {
      loads: [{ path: source.path, alongside }],
    },
  );
}

export const importEscapesScope: ClaudeCheck = {
  code: 'import-escapes-scope',
  grade: 'warning',
  summary: "A scoped rule's import loads at every launch.",
  help: 'The rule waits for a matching file, but the file that it imports does not. That file needs `paths:` of its own.',
  fixes: [{ id: 'same-paths', safe: false, summary: "Gives the imported file its rules' paths." }],
  find: (input) =>
    loadingFiles(input).flatMap((file): Occurrence[] => {
      const { source, when } = file;
      if (!source.viaRules || when === 'pattern' || !source.import?.document.patterns.length) return [];
      const { by, document: rule, mention } = source.import;
      const name = input.launch.disk.paths.name(source.path);
      const how = when === 'launch' ? 'at every launch' : 'with every file in this folder';
      return [
        {
          ...where(by.path, rule, mention.span),
          message: `${name} loads ${how}: an import does not take on the paths of its rule.`,
          fixes: () => samePaths(input, file),
        },
      ];
    }),
};
