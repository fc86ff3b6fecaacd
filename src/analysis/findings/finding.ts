import type { Source } from '../../assistants/claude-code/entries';
import type { ClaudeInstruction, ClaudeInventory } from '../../assistants/claude-code/inventory';
import type { Pacer } from '../../base/pacer';
import { linesOf, type Span, type TextEdit } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Finding, FindingKind, Severity, Where } from '../../model/finding';
import type { Draft, Intent } from '../../model/plan';
import { editOf } from '../edits/file-changes';
import type { ProjectSearch } from '../matching-files';

export interface Fix extends Draft {
  /** One of the ids that its check declares. */
  readonly id: string;
  /** The id of the assistant whose stacks its intent is about. Claude Code, if absent. */
  readonly judgedFor?: string;
}

export interface Marked extends Where {
  /** What tells a finding from the others of its code and file, wherever its line moves. Empty for the whole file. */
  readonly about: string;
}

/** One place where a check found its mistake. */
export interface Occurrence extends Marked {
  readonly message: string;
  /** Where this one differs from the check's grade. */
  readonly severity?: Severity;
  /** For a total over a budget. A baseline holds the finding only until this grows. */
  readonly amount?: number;
  /** No baseline holds such a finding, and its text is never hashed. */
  readonly isSecret?: boolean;
  /** Made on demand, since most findings are never fixed. */
  readonly fixes?: () => Fix[] | Promise<Fix[]>;
}

/** An occurrence with its code and its grade. */
export type Graded = Finding & Omit<Occurrence, 'severity'>;

export interface Subject extends ClaudeInventory {
  /** Absent until the project has been scanned. */
  readonly search?: ProjectSearch;
  /** The folders that may hold instructions. Before a scan, the launch folder alone. */
  readonly folders: readonly string[];
  readonly pacer: Pacer;
}

/** A finding's one declaration, with the way to find it. */
export interface Check<Checked = Subject> extends FindingKind {
  find(subject: Checked): Occurrence[] | Promise<Occurrence[]>;
}

/** A rule, a skill or any other file with its text. */
export interface Parsed {
  readonly source: Pick<Source, 'path' | 'scope' | 'folder'>;
  readonly document: MemoryDocument;
}

/** An instruction whose text was read. */
export interface Readable extends ClaudeInstruction {
  readonly document: MemoryDocument;
}

export function where(path: string, file: { readonly source: string }, { start, end }: Span): Marked {
  const lines = linesOf(file);
  return { path, start: lines.positionAt(start), end: lines.positionAt(end), about: file.source.slice(start, end) };
}

export function firstLine(path: string, source = ''): Marked {
  return {
    path,
    about: '',
    start: { line: 0, column: 0 },
    end: { line: 0, column: /^\uFEFF?(.{0,200})/.exec(source)?.[1]?.length ?? 0 },
  };
}

export const fix = (
  id: string,
  title: string,
  path: string,
  source: string,
  edits: readonly TextEdit[],
  intent?: Intent,
): Fix[] => [{ id, title, changes: [editOf(path, source, edits)], intent }];

/** The memory files that reach Claude at some point. */
export const loadingFiles = ({ instructions }: ClaudeInventory): Readable[] =>
  instructions.filter((it): it is Readable => !!it.document && it.when !== 'never' && it.source.kind !== 'index');

/** Keeps a result for as long as a document and the scan stay the same, so that typing in one file rechecks only that file. */
export function perDocument<Result, File extends Parsed = Readable>(
  work: (file: File, subject: Subject) => Result | Promise<Result>,
): (file: File, subject: Subject) => Promise<Result> {
  const results = new WeakMap<MemoryDocument, { key: string; project: WeakRef<object> | undefined; result: Result }>();
  return async (file, subject) => {
    const key = [file.source.path, file.source.folder, subject.launch.folder].join('\0');
    const project = subject.search?.project;
    const known = results.get(file.document);
    if (known?.key === key && known.project?.deref() === project) return known.result;
    await subject.pacer.pause();
    const result = await work(file, subject);
    results.set(file.document, { key, project: project && new WeakRef(project), result });
    return result;
  };
}

export async function inEach<File>(
  files: readonly File[],
  subject: Subject,
  check: (file: File, subject: Subject) => Promise<Occurrence[]>,
): Promise<Occurrence[]> {
  const findings: Occurrence[] = [];
  for (const file of files) findings.push(...(await check(file, subject)));
  return findings;
}
