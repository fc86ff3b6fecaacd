import type { Span, TextEdit } from '../../base/text';
import { holdsDefinitions } from './instruction-texts';
import type { ReferringFile } from './referring-files';

/** A name in one file that leads nowhere. */
export interface DeadReference {
  readonly file: ReferringFile;
  /** Each place where it stands. The finding marks the first. */
  readonly spans: readonly Span[];
  readonly message: string;
  /** The evidence is weak, so it is only a hint. */
  readonly isDoubtful?: boolean;
  /** What it shares with others of its file that one decision settles, such as a folder that is gone. */
  readonly cause?: string;
  readonly rename?: { readonly to: string; readonly edits: readonly TextEdit[] };
}

export const renameAt = (spans: readonly Span[], to: string): DeadReference['rename'] => ({
  to,
  edits: spans.map(({ start, end }) => ({ start, end, text: to })),
});

/** Skills, commands and subagents are often copied from elsewhere, or written for any project. */
export const mayBeGeneric = ({ place }: ReferringFile): boolean => !!place && holdsDefinitions(place);

export const MADE_UP_NAME = /example|sample|foo|\b(my|your|new|some)[-_A-Z]|name|specific|yyyy|nnn|x{2}|\.{3}/i;

const RECORD_OR_SAMPLE =
  /(^|[/_.-])(changelog|history|archived?|plans|logs?|examples?|templates?|\d{4}-\d\d-\d\d)([/_.-]|$)/i;

/** An archived file, or a page beside a skill that tells of the past or shows what to write. */
export function isRecordOrSample({ path, skillFolder, bases }: ReferringFile): boolean {
  const below = (folder = path): string => path.slice(folder.length).replaceAll('\\', '/');
  return /\/[._]?archived?\//i.test(below(bases.at(-1))) || RECORD_OR_SAMPLE.test(below(skillFolder));
}
