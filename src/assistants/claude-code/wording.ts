import { shortened } from '../../base/display';
import { PathNames } from '../../workspace/path-names';
import type { Import, LoadedFile, Skipped, Source, Switch } from './entries';
import { causeSentence, switchName } from './words/causes';
import { flawsOf, type Phrases } from './words/flaws';
import { importPlace } from './words/places';

const SHORT_LENGTH = 18;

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

  reason(entry: LoadedFile): string {
    const { source, reason } = entry;
    const importer = source.import && reason.kind !== 'imported' ? [this.importedBy(source.import)] : [];
    const flaws = flawsOf(entry).map(({ sentence }) => sentence);
    return [this.mainReason(entry).sentence, ...importer, ...flaws].join('; ');
  }

  /** A flaw matters more than the reason. */
  shortReason(entry: LoadedFile): string {
    return (flawsOf(entry)[0] ?? this.mainReason(entry)).short;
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
        return { short: shortened(reason.pattern.text, SHORT_LENGTH), sentence: `matches \`${reason.pattern.text}\`` };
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
