import { shortened } from '../../base/display';
import { isMisreadForBom } from '../../formats/document';
import { garblingOf } from '../../formats/garbling';
import type { MemoryDocument, WrittenPattern } from '../../formats/memory-document';
import { type Phrases, type Place, placeAt } from '../../model/stack';
import { cutText } from '../../model/stack-words';
import { PathNames } from '../../workspace/path-names';
import { withFlaws } from '../cause-words';
import { type Import, isUnscopedByImport, type LoadedFile, type Skipped, type Source, type Switch } from './entries';
import { causeSentence, switchName } from './words/causes';

const SHORT_LENGTH = 18;

export const shortPattern = ({ text }: WrittenPattern): string => shortened(text, SHORT_LENGTH);

const WITHHELD = { short: 'credentials', sentence: 'it holds credentials, so its text is not shown here' };
const MISREAD_BOM = { short: 'misread BOM', sentence: 'a BOM makes its opening comment or code block plain text' };
const UNSCOPED = { short: 'paths ignored', sentence: 'the import makes its paths count for nothing' };
const INVALID_YAML = { short: 'invalid YAML', sentence: 'its front matter is invalid YAML' };

/** These hold for a skill or a subagent as for a memory file. */
export function misreadingsOf(document: MemoryDocument): Phrases[] {
  const misreading = document.isWithheld ? WITHHELD : garblingOf(document);
  return misreading ? [misreading] : [];
}

/** What is wrong with a file that loads all the same. */
function flawsOf({ source, document, cut }: LoadedFile): Phrases[] {
  const flaws: Phrases[] = cut ? [{ short: 'cut short', sentence: cutText(cut) }] : [];
  if (!document) return flaws;
  flaws.push(...misreadingsOf(document));
  if (isMisreadForBom(document)) flaws.push(MISREAD_BOM);
  if (isUnscopedByImport({ source, document })) flaws.push(UNSCOPED);
  if (source.kind === 'rule' && document.frontMatter?.status === 'invalid') flaws.push(INVALID_YAML);
  return flaws;
}

/** Puts the resolver's answers into words, with paths as seen from a launch folder. */
export class Wording extends PathNames {
  /** Short, and still tells one CLAUDE.md from another, and your own rule from the project's. */
  name({ path, kind, scope }: Source): string {
    if (kind === 'index' && scope !== 'agent-memory') return this.paths.name(path);
    const shown = this.path(path);
    return kind === 'rule' ? shown.replace(/^\.claude\/rules\/(?=.)/, '') : shown;
  }

  switchName(by: Switch): string {
    return switchName(by, this);
  }

  reason(entry: LoadedFile): Phrases {
    const { source, reason } = entry;
    const { short, sentence } = this.mainReason(entry);
    const importer = source.import && reason.kind !== 'imported' ? `; ${this.importedBy(source.import)}` : '';
    return withFlaws({ short, sentence: sentence + importer }, flawsOf(entry));
  }

  cause({ source, cause }: Pick<Skipped, 'source' | 'cause'>): string {
    const hasOwnBase = 'patterns' in cause && !this.paths.same(source.folder, this.launchFolder);
    const base = hasOwnBase ? `, counted from ${this.path(source.folder)}/` : '';
    const importer = source.import ? `; ${this.importedBy(source.import)}` : '';
    return causeSentence(cause, this) + base + importer;
  }

  private importedBy(imported: Import): string {
    return `imported by ${this.name(imported.by)}, line ${importPlace(imported).line}`;
  }

  private mainReason({ source, reason }: LoadedFile): Phrases {
    switch (reason.kind) {
      case 'matches':
        return { short: shortPattern(reason.pattern), sentence: `matches \`${reason.pattern.text}\`` };
      case 'imported':
        return { short: 'imported', sentence: source.import ? this.importedBy(source.import) : 'imported' };
      case 'nested':
        return { short: 'its folder', sentence: `this file is under ${this.path(source.folder)}/` };
      case 'setting':
        return { short: 'policy', sentence: `the claudeMd setting in ${this.path(reason.place.path)}` };
      case 'index':
        return source.scope === 'agent-memory'
          ? { short: 'own notes', sentence: "the subagent's own index" }
          : { short: 'auto memory', sentence: "the index of Claude's notes" };
      case 'made-up-index':
        return { short: 'from notes', sentence: 'made up from the notes, as there is no MEMORY.md' };
      case 'always':
        return this.launchReason(source);
    }
  }

  private launchReason({ kind, scope, folder }: Source): Phrases {
    if (kind === 'rule') return { short: 'no paths', sentence: 'a rule without paths' };
    if (scope === 'managed') return { short: 'policy', sentence: "your organisation's policy" };
    if (scope === 'user') return { short: 'yours', sentence: 'yours, for every project' };
    if (this.paths.same(folder, this.launchFolder)) return { short: scope, sentence: 'in the launch folder' };
    return this.paths.contains(folder, this.launchFolder)
      ? { short: 'folder above', sentence: 'above the launch folder' }
      : { short: 'added folder', sentence: 'in an added folder' };
  }
}

const importPlace = ({ by, document, mention }: Import): Place => placeAt(by.path, document, mention.span.start);

const placeInFile = ({ source, document }: LoadedFile | Skipped, offset?: number): Place =>
  placeAt(source.path, document, offset);

function placeOfReason(entry: LoadedFile): Place {
  const { source, reason, cut } = entry;
  if (reason.kind === 'setting') return reason.place;
  if (reason.kind === 'matches') return placeInFile(entry, reason.pattern.span.start);
  return source.import ? importPlace(source.import) : placeInFile(entry, cut?.offset);
}

function placeOfCause(entry: Skipped): Place {
  const { source, cause } = entry;
  if ('place' in cause) return cause.place;
  if ('patterns' in cause) return placeInFile(entry, cause.patterns[0]?.span.start);
  if (cause.kind === 'switched-off' && cause.by.place) return cause.by.place;
  if (cause.kind === 'settings-rejected') return { path: source.path, line: cause.line };
  if (cause.kind === 'taken-back') return placeInFile(entry, cause.pattern.span.start);
  return source.import ? importPlace(source.import) : placeInFile(entry);
}

/** The line that explains an entry: its pattern, its import, its cut or the setting that stops it. */
export const explainingPlace = (entry: LoadedFile | Skipped): Place =>
  'reason' in entry ? placeOfReason(entry) : placeOfCause(entry);
