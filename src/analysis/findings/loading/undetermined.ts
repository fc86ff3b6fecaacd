import { type Check, firstLine } from '../finding';

/** A file past one of our limits must not pass for a clean one. */
export const undetermined: Check = {
  code: 'undetermined',
  grade: 'information',
  summary: 'A file could not be checked.',
  help: 'The file is past one of [our limits](limits.md), so it was not fully checked.',
  fixes: [],
  find: ({ instructions, search }) =>
    [
      ...instructions
        .filter(({ cause, document }) => cause?.kind === 'undetermined' || document?.markdownUndetermined)
        .map(({ source }) => source.path),
      ...(search && !search.project.complete ? [search.project.root] : []),
    ].map((path) => ({
      ...firstLine(path),

      message: 'What Claude Code does with this could not be determined: it is past a limit of Memory Stack.',
    })),
};
