import type { CodexCheck } from './check';
import { configInvalid } from './config-invalid';
import { definitionDropped } from './definition-dropped';
import { fileGarbled } from './file-garbled';
import { fileIgnored } from './file-ignored';
import { getsNothing } from './gets-nothing';
import { importIgnored } from './import-ignored';
import { instructionsCut } from './instructions-cut';
import { linkAsText } from './link-as-text';
import { codexUndetermined } from './unchecked';

export const CODEX_CHECKS: readonly CodexCheck[] = [
  instructionsCut,
  importIgnored,
  getsNothing,
  fileIgnored,
  fileGarbled,
  linkAsText,
  definitionDropped,
  configInvalid,
  codexUndetermined,
];
