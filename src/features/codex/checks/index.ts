import type { Check } from '../../../analysis/findings/finding';
import { configInvalid } from './config-invalid';
import { fileIgnored } from './file-ignored';
import { getsNothing } from './gets-nothing';
import { importIgnored } from './import-ignored';
import { instructionsCut } from './instructions-cut';
import type { CodexSubject } from './subject';

export { type CodexSubject, codexSubject } from './subject';

export const CODEX_CHECKS: readonly Check<CodexSubject>[] = [
  instructionsCut,
  importIgnored,
  getsNothing,
  fileIgnored,
  configInvalid,
];
