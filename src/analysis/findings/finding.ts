import type { Source } from '../../assistants/claude-code/entries';
import type { Instruction, Inventory } from '../../assistants/claude-code/inventory';
import type { Pacer } from '../../base/pacer';
import { linesOf, type Span, type TextEdit } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Finding, FindingKind, Severity, Where } from '../../model/finding';
import type { Plan } from '../../model/plan';
import { editOf } from '../edits/file-changes';
import type { Search } from '../matching-files';

export interface Fix extends Plan {
  /** One of the ids that its check declares. */
  readonly id: string;
}

/** One place where a check found its mistake. */
export interface Occurrence extends Where {
  readonly message: string;
  /** Where this one differs from the check's grade. */
  readonly severity?: Severity;
  /** Made on demand, since most findings are never fixed. */
  readonly fixes?: () => Fix[] | Promise<Fix[]>;
}

export type FixableFinding = Finding & Pick<Occurrence, 'fixes'>;

export interface Subject extends Inventory {
  /** Absent until the project has been scanned. */
  readonly search?: Search;
  readonly pacer: Pacer;
  readonly maxLaunchTokens?: number;
}

/** A finding's one declaration, with the way to find it. */
export interface Check<Checked = Subject> extends FindingKind {
  find(subject: Checked): Occurrence[] | Promise<Occurrence[]>;
}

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

export const fix = (id: string, title: string, path: string, source: string, edits: readonly TextEdit[]): Fix[] => [
  { id, title, changes: [editOf(path, source, edits)] },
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
  check: (file: Readable, subject: Subject) => Promise<Occurrence[]>,
): Promise<Occurrence[]> {
  const findings: Occurrence[] = [];
  for (const file of files) findings.push(...(await check(file, subject)));
  return findings;
}
