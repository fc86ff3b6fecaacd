import type { Source } from '../../assistants/claude-code/entries';
import type { Instruction, Inventory } from '../../assistants/claude-code/inventory';
import type { Pacer } from '../../base/pacer';
import { linesOf, type Position, type Span, type TextEdit } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Plan } from '../../model/plan';
import { editOf } from '../edits/file-changes';
import type { Search } from '../matching-files';

export const CODES = [
  'rule-always-loads',
  'pattern-never-matches',
  'pattern-matches-no-file',
  'pattern-wider-than-written',
  'negation-has-no-effect',
  'import-not-loaded',
  'import-escapes-scope',
  'agents-md-displaced',
  'file-never-loads',
  'setting-ignored',
  'file-too-long',
  'hidden-characters',
  'private-content',
  'index-cut',
  'note-not-indexed',
  'index-link-broken',
  'undetermined',
  'launch-over-budget',
] as const;

export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;

export type Code = (typeof CODES)[number];
export type Severity = (typeof SEVERITIES)[number];

export interface Where {
  readonly path: string;
  readonly start: Position;
  readonly end: Position;
}

export interface Finding extends Where {
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  /** Made on demand, since most findings are never fixed. */
  readonly fixes?: () => Plan[] | Promise<Plan[]>;
}

export interface Subject extends Inventory {
  /** Absent until the project has been scanned. */
  readonly search?: Search;
  readonly pacer: Pacer;
}

export type Check = (subject: Subject) => Finding[] | Promise<Finding[]>;

/** An instruction whose text was read. */
export interface Readable extends Instruction {
  readonly document: MemoryDocument;
}

export function where(path: string, file: { readonly source: string }, { start, end }: Span): Where {
  const lines = linesOf(file);
  return { path, start: lines.positionAt(start), end: lines.positionAt(end) };
}

export function firstLine(path: string, source = ''): Where {
  return {
    path,
    start: { line: 0, column: 0 },
    end: { line: 0, column: /^\uFEFF?(.{0,200})/.exec(source)?.[1]?.length ?? 0 },
  };
}

export const fix = (title: string, path: string, source: string, edits: readonly TextEdit[]): Plan[] => [
  { title, changes: [editOf(path, source, edits)] },
];

/** The memory files that reach Claude at some point. */
export const loadingFiles = ({ instructions }: Inventory): Readable[] =>
  instructions.filter((it): it is Readable => !!it.document && it.when !== 'never' && it.source.kind !== 'index');

export const scopedFiles = (inventory: Inventory): Readable[] =>
  loadingFiles(inventory).filter(({ when }) => when === 'pattern');

/** Whether the scan saw every file that this source's patterns are meant for. The user's rules serve other projects too. */
export const isFullyScanned = ({ launch, search }: Subject, { scope, folder }: Source): boolean =>
  !!search && scope === 'project' && launch.disk.paths.contains(launch.folder, folder);

/** Keeps a result for as long as a document and the scan stay the same, so that typing in one file rechecks only that file. */
export function perDocument<Result>(
  work: (file: Readable, subject: Subject) => Result | Promise<Result>,
): (file: Readable, subject: Subject) => Promise<Result> {
  const results = new WeakMap<MemoryDocument, { key: string; project: WeakRef<object> | undefined; result: Result }>();
  return async (file, subject) => {
    const [key, project] = [
      `${file.source.path}\0${file.source.folder}\0${subject.launch.folder}`,
      subject.search?.project,
    ];
    const known = results.get(file.document);
    if (known?.key === key && known.project?.deref() === project) return known.result;
    await subject.pacer.pause();
    const result = await work(file, subject);
    results.set(file.document, { key, project: project && new WeakRef(project), result });
    return result;
  };
}

export async function inEach(
  files: readonly Readable[],
  subject: Subject,
  check: (file: Readable, subject: Subject) => Promise<Finding[]>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const file of files) findings.push(...(await check(file, subject)));
  return findings;
}
