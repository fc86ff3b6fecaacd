import { loadingFiles } from '../../../assistants/inventory';
import { count, figure } from '../../../base/display';
import { BOM, lineEndingOf } from '../../../base/text';
import { generatedIn, isGeneratedFile } from '../../../formats/generated';
import { writeImport } from '../../../formats/mentions';
import type { Passage } from '../../../formats/passages';
import { PathNames } from '../../../workspace/path-names';
import { type Check, type CheckInput, firstLine, fix, type Fix, type Occurrence, where } from '../finding';
import { compareCopies, type Drift, isForAll, isReworded } from './drifted-copies';
import { findRemovable, spansToRemove } from './removal';

const MOST_LINES_NAMED = 5;

function linesText(passages: readonly Passage[]): string {
  const lines = passages.map(({ line }) => line);
  const more = lines.length > MOST_LINES_NAMED ? ` and ${figure(lines.length - MOST_LINES_NAMED)} more` : '';
  return `line${lines.length > 1 ? 's' : ''} ${lines.slice(0, MOST_LINES_NAMED).join(', ')}${more}`;
}

/** The copy keeps what only it says, and gains what it lacked. Nobody has to choose between two wordings. */
function importFix(input: CheckInput, { original, copy, same, edited, lost }: Drift): Fix[] {
  const { paths } = input.launch.disk;
  const { path, document } = copy;
  const { source } = document;
  const loadsWhole = loadingFiles(input).some((it) => it.source.path === path && it.when !== 'pattern');
  const isEditable = document.encoding === 'utf-8' && !generatedIn(document).length;
  if (!loadsWhole || !isEditable || edited.length || !lost.every(isForAll)) return [];

  const shared = new Set(same.map(({ after }) => after));
  const passages = findRemovable(document, (passage) => shared.has(passage));
  if (passages.length < shared.size) return [];

  const name = paths.relative(paths.parent(path), original.path);
  const start = Math.max(document.bodyStart, Number(source.startsWith(BOM)));
  const edits = [
    { start, end: start, text: writeImport(name) + lineEndingOf(source).repeat(2) },
    ...spansToRemove(document, passages).map((span) => ({ ...span, text: '' })),
  ];
  return fix('import-one-source', `Import ${name} in place of the shared text`, path, source, edits, {
    drops: passages.map(({ start, end }) => ({ path, span: { start, end } })),
    loads: [{ path: original.path }],
  });
}

/** One that has under a third of the other's passages is a digest of it, and shortens them on purpose. */
function isDigest({ same, edited, added, lost }: Drift): boolean {
  const shared = same.length + edited.length;
  return 3 * (shared + Math.min(added.length, lost.length)) < shared + Math.max(added.length, lost.length);
}

function occurrenceOf(input: CheckInput, drift: Drift): Occurrence[] {
  const { original, copy, same } = drift;
  const names = new PathNames(input.launch);
  const other = names.path(original.path);
  const edited = drift.edited.filter(isReworded).sort((a, b) => a.after.start - b.after.start);
  const reworded = edited.map(({ after }) => after);
  const onlyHere = drift.added.filter(isForAll);
  const onlyThere = drift.lost.filter(isForAll);
  const differences = [
    reworded.length &&
      `Worded differently: ${linesText(reworded)} (there ${linesText(edited.map(({ before }) => before))}).`,
    onlyHere.length && `Only here: ${linesText(onlyHere)}.`,
    onlyThere.length && `Only there: ${linesText(onlyThere)}.`,
  ].filter(Boolean);
  if (!differences.length) return [];

  const [first] = [...reworded, ...onlyHere].sort((a, b) => a.start - b.start);
  return [
    {
      ...(first ? where(copy.path, copy.document, first) : firstLine(copy.path, copy.document.source)),
      about: names.paths.relative(names.paths.parent(copy.path), original.path),
      message: `This file shares ${count(same.length, 'passage')} with ${other}, and they have drifted. ${differences.join(' ')}`,
      severity: reworded.length && !isDigest(drift) && !isGeneratedFile(copy.document) ? undefined : 'hint',
      decision: { key: `${original.family} ${copy.family}` },
      fixes: () => importFix(input, drift),
    },
  ];
}

export const copiesDiffer: Check = {
  code: 'copies-differ',
  grade: 'information',
  neverWarns: true,
  summary: "Two assistants' files are copies of one text, and have drifted.",
  help: 'For example, AGENTS.md began as a copy of CLAUDE.md, and only one was updated. Skills and the files of Gemini, Copilot and Cursor are compared too. Letter case, list marks and passages that name an assistant may differ, and mere additions, a short digest or a generated copy are only a hint. Update both, or keep one and link to it.',
  fixes: [
    {
      id: 'import-one-source',
      safe: false,
      summary:
        'Replaces the shared text in CLAUDE.md with an import of AGENTS.md. It is offered only if the shared passages agree, and the rest still makes sense.',
    },
  ],
  find: async (input) => (await compareCopies(input)).flatMap((drift) => occurrenceOf(input, drift)),
};
