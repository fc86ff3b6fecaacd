import type { Range } from './language';

export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Whether `severity` is `least` or graver. */
export const isAtLeast = (severity: Severity, least: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);

export interface FixKind {
  readonly id: string;
  /** Whether it may be applied unasked: there is one right answer, and it loses nothing. */
  readonly safe: boolean;
  readonly summary: string;
}

/** What a code means. The manual, SARIF and the schema of `.memory-stack.json` are made from these. */
export interface FindingKind {
  readonly code: string;
  /** Its severity, unless an occurrence or the project says otherwise. */
  readonly grade: Severity;
  /** One sentence. */
  readonly summary: string;
  /** Markdown, for its section of the manual. */
  readonly help: string;
  readonly fixes: readonly FixKind[];
}

export interface Where extends Range {
  readonly path: string;
}

export interface Finding extends Where {
  /** The same wherever its line moves, and whatever its message says. */
  readonly id: string;
  /** The id of the assistant that it holds for. Absent for a mistake in our own files. */
  readonly assistant?: string;
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
}

/** From the root of the package. */
export const helpLink = (code: string): string => `docs/findings.md#${code}`;

/** Without whatever else the engine keeps on it. */
export function plainFinding({ id, assistant, code, severity, message, path, start, end }: Finding): Finding {
  return { id, assistant, code, severity, message, path, start, end };
}
