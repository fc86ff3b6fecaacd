import { shortened } from '../../base/display';
import type { Limit } from '../../base/limits';
import { linesOf } from '../../base/text';
import { isMisreadForBom } from '../../formats/document';
import { opensWithLoneCr } from '../../formats/front-matter';
import type { MemoryDocument, WrittenPattern } from '../../formats/memory-document';
import type { Place } from '../../model/stack';
import { cutText } from '../../model/stack-words';
import { PathNames } from '../../workspace/path-names';
import type { Cause, ImportMistake, Loaded, Skipped, Source, Switch } from './entries';
import { MAX_IMPORT_HOPS } from './names';

const LIMIT_NAMES: Readonly<Record<Limit, string>> = {
  time: 'an exclude or deny pattern takes too long to match',
  'front-matter': 'its front matter is too large or intricate',
  markdown: 'its imports and comments lie in Markdown that is too intricate',
  patterns: 'its patterns take too long to match',
  folder: 'the folder holds too many entries to look at them all',
  'stack-size': 'the files before it already hold over 64 MiB',
  'settings-size': 'the settings file is over 4 MiB',
  'state-size': '.claude.json, which holds the approval, is over 64 MiB',
};

const MISTAKES: Readonly<Record<ImportMistake, string>> = {
  space: 'an unescaped space ends the import',
  quotes: 'an import cannot be in quotes',
  punctuation: 'punctuation is glued to the import',
  'first-character': 'the import needs ./ before its first character',
  backslash: 'a backslash ends the import',
  'base-folder': 'imports are relative to the importing file',
};

const PLAIN_CAUSES = {
  missing: 'no such file',
  'dangling-link': 'a link to nothing',
  'link-loop': 'a link that leads to itself',
  folder: 'a folder, not a file',
  special: 'a device or a pipe, not a file',
  unreadable: 'cannot be read',
  'too-large': 'over 4 MiB',
  network: 'a network path',
  blank: 'blank, once front matter and comments are gone',
  'file-type': 'Claude Code does not import this file type',
  'too-deep': `more than ${MAX_IMPORT_HOPS} imports deep`,
  'needs-approval': 'outside the launch folder: needs approval in Claude Code',
  'outside-on-read': 'outside the launch folder: never loads on read',
  'being-read': 'this is the file being read',
  'file-outside': 'the file being read is outside the launch folder',
  'added-folder': 'scoped rules of an added folder never load',
  'main-checkout': 'belongs to the main checkout of this worktree',
  'worktree-folder': 'Claude Code passes over the folders in .claude/worktrees',
  compacted: 'dropped by compaction: returns at the next read',
} as const;

/** From 1. */
export const lineAt = (document: MemoryDocument, offset: number): number =>
  linesOf(document).positionAt(offset).line + 1;

export const patternList = (patterns: readonly WrittenPattern[]): string =>
  shortened(
    patterns
      .slice(0, 20)
      .map(({ text }) => `\`${text}\``)
      .join(', '),
    160,
  );

/** Puts the engine's answers into words, with paths as seen from a launch folder. */
export class Wording extends PathNames {
  /** Short, and still tells one CLAUDE.md from another. */
  name({ path, kind }: Source): string {
    if (kind === 'index') return this.paths.name(path);
    const shown = this.path(path);
    return kind === 'rule' ? shown.replace(/^(~\/)?\.claude\/rules\/(?=.)/, '') : shown;
  }

  switchName({ name, place }: Switch): string {
    return place ? `${name} in ${this.path(place.path)}` : name;
  }

  reason({ source, reason, document, cut }: Loaded): string {
    const notes = [
      ...(reason.kind === 'matches' && source.import ? [this.importedBy(source)] : []),
      ...(cut ? [cutText(cut)] : []),
      ...(document?.encoding === 'utf-16'
        ? ['garbled: UTF-16 is read as UTF-8']
        : document?.encoding === 'binary'
          ? ['garbled: a binary file is read as text']
          : []),
      ...(document && isMisreadForBom(document) ? ['a BOM makes its opening comment or code block plain text'] : []),
      ...(document && opensWithLoneCr(document.source)
        ? ['its lines end in CR alone, which makes its front matter plain text']
        : []),
      ...(source.kind === 'rule' && document?.frontMatter?.status === 'invalid'
        ? ['its front matter is invalid YAML']
        : []),
    ];
    return [this.mainReason(source, reason), ...notes].join('; ');
  }

  cause({ source, cause }: Pick<Skipped, 'source' | 'cause'>): string {
    const hasOwnBase = 'patterns' in cause && !this.paths.same(source.folder, this.launchFolder);
    const text = this.mainCause(cause) + (hasOwnBase ? `, counted from ${this.path(source.folder)}/` : '');
    return source.import ? `${text}; ${this.importedBy(source)}` : text;
  }

  private importedBy({ import: imported }: Source): string {
    return imported
      ? `imported by ${this.name(imported.by)}, line ${lineAt(imported.document, imported.mention.span.start)}`
      : '';
  }

  private mainReason(source: Source, reason: Loaded['reason']): string {
    switch (reason.kind) {
      case 'matches':
        return `matches \`${reason.pattern.text}\``;
      case 'imported':
        return this.importedBy(source);
      case 'nested':
        return `this file is under ${this.path(source.folder)}/`;
      case 'setting':
        return `the claudeMd setting in ${this.path(reason.place.path)}`;
      case 'index':
        return source.scope === 'agent-memory' ? "the subagent's own index" : "the index of Claude's notes";
      case 'made-up-index':
        return 'made up from the notes, as there is no MEMORY.md';
      case 'always':
        if (source.kind === 'rule') return 'a rule without paths';
        if (source.scope === 'managed' || source.scope === 'user')
          return source.scope === 'user' ? 'yours, for every project' : "your organisation's policy";
        if (this.paths.same(source.folder, this.launchFolder)) return 'in the launch folder';
        return this.paths.contains(source.folder, this.launchFolder) ? 'above the launch folder' : 'in an added folder';
    }
  }

  private mainCause(cause: Cause): string {
    switch (cause.kind) {
      case 'no-match':
        return `no pattern matches: ${patternList(cause.patterns)}`;
      case 'awaits-read':
        return `loads when Claude reads a file that matches ${patternList(cause.patterns)}`;
      case 'taken-back':
        return `taken back by \`${cause.pattern.text}\``;
      case 'excluded':
        return `excluded by \`${cause.pattern}\` in ${this.path(cause.place.path)}`;
      case 'denied':
        return `denied by \`${cause.pattern}\` in ${this.path(cause.place.path)}`;
      case 'read-denied':
        return `Claude may not read this file: \`${cause.pattern}\` in ${this.path(cause.place.path)}`;
      case 'switched-off':
        return `switched off by ${this.switchName(cause.by)}`;
      case 'displaced':
        return `${this.path(cause.by)} switches it off`;
      case 'duplicate':
        return `the same as ${this.path(cause.by)}`;
      case 'wrong-name':
        return `Claude Code looks for ${this.path(cause.rightPath)} instead`;
      case 'import-mistake':
        return MISTAKES[cause.mistake];
      case 'settings-rejected':
        return `Claude Code rejects these settings: ${cause.problem}, line ${cause.line}`;
      case 'agent-skips':
        return `${cause.agent} starts without it`;
      case 'undetermined':
        return `could not be determined: ${LIMIT_NAMES[cause.limit]}`;
      default:
        return PLAIN_CAUSES[cause.kind];
    }
  }
}

/** The line that explains an entry: its pattern, its import, its cut or the setting that stops it. */
export function explainingPlace(entry: Loaded | Skipped): Place {
  const {
    source: { path, import: imported },
    document,
  } = entry;
  const own = (offset: number | undefined): Place => ({
    path,
    line: document && offset !== undefined ? lineAt(document, offset) : 1,
  });
  const importLine = imported && {
    path: imported.by.path,
    line: lineAt(imported.document, imported.mention.span.start),
  };
  if ('reason' in entry) {
    const { reason, cut } = entry;
    if (reason.kind === 'setting') return reason.place;
    return reason.kind === 'matches' ? own(reason.pattern.span.start) : (importLine ?? own(cut?.offset));
  }
  const { cause } = entry;
  if ('place' in cause) return cause.place;
  if (cause.kind === 'switched-off' && cause.by.place) return cause.by.place;
  if (cause.kind === 'settings-rejected') return { path, line: cause.line };
  if ('patterns' in cause) return own(cause.patterns[0]?.span.start);
  return cause.kind === 'taken-back' ? own(cause.pattern.span.start) : (importLine ?? own(undefined));
}
