import type { Assistant, Inventory } from '../../assistants/assistant';
import type { Parsed } from '../../assistants/inventory';
import { ReadCache } from '../../base/cache';
import { flatMapAsync } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { ignoreRefusal } from '../../base/refusal';
import { linesOf, type Span, type TextEdit } from '../../base/text';
import type { Finding, FindingKind, Severity, Where } from '../../model/finding';
import type { Draft, Intent } from '../../model/plan';
import type { Place } from '../../model/stack';
import type { Disk } from '../../workspace/disk';
import type { PathNames } from '../../workspace/path-names';
import { editOf } from '../edits/file-changes';
import type { ProjectSearch } from '../matching-files';

export interface Fix extends Draft {
  /** One of the ids that its check declares. */
  readonly id: string;
  /** The id of the assistant whose stacks its intent is about, if that is not the finding's own. */
  readonly judgedFor?: string;
}

export type FixChoice = Pick<Fix, 'id' | 'title'>;

export interface Marked extends Where {
  /** What tells a finding from the others of its code and file, wherever its line moves. Empty for the whole file. */
  readonly about: string;
}

/** What several findings of one code have in common, if one choice settles them all. */
export interface Decision {
  readonly key: string;
  /** One fix for the findings in these files. */
  readonly fixAll?: (paths: readonly string[]) => Promise<Fix[]>;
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
  /** The file may well be right as it is, so `check --apply` passes over it. */
  readonly mayBeRight?: boolean;
  readonly decision?: Decision;
  /** The codes whose findings in the same file, for the same assistant, would only repeat this one. */
  readonly supersedes?: readonly string[];
  /** Made on demand, since most findings are never fixed. */
  readonly fixes?: () => Fix[] | Promise<Fix[]>;
}

/** An occurrence without its place. */
export type Problem = Omit<Occurrence, keyof Marked>;

/** An occurrence with its code and its grade. */
export type Graded = Omit<Finding, 'id'> & Omit<Occurrence, 'severity'>;

export interface Budgets {
  readonly maxLaunchTokens?: number;
  readonly maxReadTokens?: number;
  /** Whether this file's tokens count towards them. */
  counts(path: string): Promise<boolean>;
}

/** What a check looks at: one assistant's instructions, and the project around them. */
export type CheckInput<Taken extends Inventory = Inventory> = Taken & {
  readonly assistant: Assistant;
  readonly names: PathNames;
  /** Absent until the project has been scanned. */
  readonly search?: ProjectSearch;
  /** The folders that may hold instructions. Before a scan, the launch folder alone. */
  readonly folders: readonly string[];
  readonly budgets: Budgets;
  /** What another assistant gets in the project. */
  readonly inventoryFor: (assistant: Assistant) => Promise<Inventory>;
  readonly pacer: Pacer;
};

/** A finding's one declaration, with the way to find it. */
export interface Check<Input = CheckInput> extends FindingKind {
  /** Such a finding is only a hint in a template for other projects. */
  readonly isAboutMissingFiles?: boolean;
  /** Its findings in a file follow from that file and the scan alone, so an editor can show them before the rest. */
  readonly needsOnlyItsFile?: boolean;
  /** None of its findings is a warning or an error, unless the project grades it so. */
  readonly neverWarns?: boolean;
  find(input: Input): Occurrence[] | Promise<Occurrence[]>;
}

export function where(path: string, file: { readonly source: string }, { start, end }: Span): Marked {
  const lines = linesOf(file);
  return { path, start: lines.positionAt(start), end: lines.positionAt(end), about: file.source.slice(start, end) };
}

export function firstLine(path: string, source = ''): Marked {
  const column = /^\uFEFF?(.{0,200})/.exec(source)?.[1]?.length ?? 0;
  return { path, about: '', start: { line: 0, column: 0 }, end: { line: 0, column } };
}

/** A whole line. `about` tells it from the file's other findings, since a line of JSON may hold them all. */
export function atPlace({ path, line }: Place, about: string): Marked {
  return { path, about, start: { line: line - 1, column: 0 }, end: { line, column: 0 } };
}

/** A fix that edits one file. It may reword the passages that `edits` touch. */
export const fix = (
  id: string,
  title: string,
  path: string,
  source: string,
  edits: readonly TextEdit[],
  intent?: Intent,
): Fix[] => {
  const rewords = edits.map(({ start, end }) => ({ path, span: { start, end } }));
  return [{ id, title, changes: [editOf(path, source, edits)], intent: { rewords, ...intent } }];
};

/** A fix that cannot be planned is not offered. */
export function draftOffers(...offers: Occurrence['fixes'][]): Promise<Fix[]> {
  const draft = async (offer: Occurrence['fixes']): Promise<Fix[] | undefined> => offer?.();
  return flatMapAsync(offers, async (offer) => (await draft(offer).catch(ignoreRefusal)) ?? []);
}

/** Keeps a result while the document, the scan and all that `work` read are unchanged, so typing rechecks one file. */
export function perDocument<Result, File extends Parsed = Parsed>(
  work: (file: File, input: CheckInput) => Result | Promise<Result>,
): (file: File, input: CheckInput) => Promise<Result> {
  const results = new ReadCache<Disk, Result>();
  return (file, input) => {
    const { assistant, launch, search, pacer } = input;
    const { path, folder, scope } = file.source;
    const key = [assistant.id, launch.folder, path, folder, scope].join('\0');
    const slot = { owner: search?.project ?? launch.disk, key, version: file.document };
    return results.get(launch.disk, slot, async (disk) => {
      await pacer.pause();
      return work(file, { ...input, launch: { ...launch, disk } });
    });
  };
}

export const inEach = <File, Input, Found extends Occurrence>(
  files: readonly File[],
  input: Input,
  check: (file: File, input: Input) => Found[] | Promise<Found[]>,
): Promise<Found[]> => flatMapAsync(files, (file) => check(file, input));
