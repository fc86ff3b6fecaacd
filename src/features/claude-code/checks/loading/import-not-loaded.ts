import { editOf } from '../../../../analysis/edits/file-changes';
import { mayComeLater } from '../../../../analysis/findings/expected-places';
import { type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { Cause, Import, Skipped } from '../../../../assistants/claude-code/entries';
import { causeSentence, isMistake } from '../../../../assistants/claude-code/words/causes';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';

/** A shared file may name a personal one that only some people have. */
const isOptional = ({ by, mention }: Import, cause: Cause): boolean =>
  cause.kind === 'missing' && by.scope === 'project' && /^~\/|\.local\./.test(mention.path);

function occurrenceOf(names: PathNames, { source, cause }: Skipped, imported: Import): Occurrence {
  const { by, document, mention } = imported;
  const repair = cause.kind === 'import-mistake' ? cause.repair : undefined;
  const fixes = (): Fix[] => {
    if (!repair) return [];
    const changes = [editOf(by.path, document.source, [repair])];
    const intent = { loads: [{ path: source.path }], rewords: [{ path: by.path, span: repair }] };
    return [{ id: 'repair-import', title: `Change to ${repair.text.trim()}`, changes, intent }];
  };
  return {
    ...where(by.path, document, repair ?? mention.span),
    severity: isOptional(imported, cause) ? 'information' : 'warning',
    message: `Claude Code does not load ${names.paths.name(source.path)}: ${causeSentence(cause, names)}.`,
    decision: cause.kind === 'missing' ? { key: `${by.path}\0${names.paths.parent(source.path)}` } : undefined,
    fixes,
  };
}

export const importNotLoaded: ClaudeCheck = {
  code: 'import-not-loaded',
  grade: 'warning',
  isAboutMissingFiles: true,
  summary: 'An import loads nothing.',
  help: 'The file is missing, is of a type that does not import, is more than four imports deep, or needs approval. Or the path breaks [the rules for imports](how-memory-loads.md#imports), as in `@docs/*.md` or `@$HOME/a.md`. A missing personal file (`@~/…`) is only information, and one that git ignores is a hint. Prose such as `@types/node` is not reported.',
  fixes: [{ id: 'repair-import', safe: false, summary: 'Rewrites the import to lead to the file that was meant.' }],
  async find({ deadImports, launch }) {
    const names = new PathNames(launch);
    const found: Occurrence[] = [];
    for (const dead of deadImports) {
      const { source, cause } = dead;
      if (!source.import || !isMistake(cause) || cause.kind === 'undetermined' || cause.kind === 'added-folder')
        continue;
      const occurrence = occurrenceOf(names, dead, source.import);
      const isShared = cause.kind === 'missing' && source.import.by.scope === 'project';
      found.push(
        isShared && (await mayComeLater(launch, source.path)) ? { ...occurrence, severity: 'hint' } : occurrence,
      );
    }
    return found;
  },
};
