import { ENCODING_FIXES, garbledFile } from '../../../analysis/findings/content/garbled-file';
import { garblingOfEncoding } from '../../../formats/garbling';
import type { CodexCheck } from './check';

export const fileGarbled: CodexCheck = {
  code: 'codex-file-garbled',
  grade: 'warning',
  summary: 'Codex gets this file garbled.',
  help: "Codex reads every file as UTF-8, and all or part of this one is in another encoding. Windows PowerShell's `>>`, for example, appends UTF-16.",
  fixes: ENCODING_FIXES,
  find: ({ launch, instructions }) =>
    instructions.flatMap(({ source, document, when }) => {
      const garbling = document && when !== 'never' && garblingOfEncoding(document.encoding);
      return garbling ? garbledFile(launch.disk, source.path, document, garbling) : [];
    }),
};
