// Reasons and causes in Copilot's words: a file is attached, not read.
import { patternList } from '../../formats/scope';
import { type Entry, type Explanation, type Phrases, type Place, placeAt, type Skipped } from '../../model/stack';
import { SCOPES } from '../../model/stack-words';
import { PathNames } from '../../workspace/path-names';
import { isAmongRules } from './file-kinds';
import { type Attachment, type Cause, type CopilotFile, isUndetermined, type Workspace } from './files';
import { DEEPEST_FOLDER } from './pattern-files';
import { isForEveryRequest } from './patterns';
import { findScopeMistake, type ScopeMistake } from './scope-mistakes';

const placeIn = ({ path, document }: CopilotFile, offset: number | undefined): Place | undefined =>
  document && placeAt(path, document, offset);

const mistakeIn = ({ document, scopeKey }: CopilotFile): ScopeMistake | undefined =>
  document && scopeKey && findScopeMistake(document, scopeKey);

const SETTING_CAUSES = {
  'switched-off': ['switched off', 'is off'],
  'location-off': ['switched off', 'leaves its folder out'],
  'only-listed': ['only listed', 'is off, so it is only listed'],
} as const;

const PLAIN_CAUSES = {
  'past-limit': { short: 'past a limit', sentence: 'it cannot be read, or is past a limit of Memory Stack' },
  'too-deep': { short: 'too deep', sentence: `VS Code looks only ${DEEPEST_FOLDER} folders deep` },
  'in-subfolder': { short: 'in a subfolder', sentence: 'no file of a subfolder is attached by its name' },
  'above-workspace': {
    short: 'above',
    sentence: 'it lies above the workspace folder: see the setting chat.useCustomizationsInParentRepositories',
  },
};

export class Wording extends PathNames {
  constructor(private readonly workspace: Workspace) {
    super({ ...workspace, folder: workspace.workspace });
  }

  entry(file: CopilotFile, why: Explanation): Entry {
    const { path, scope, scopeKey, document } = file;
    const isRule = !!scopeKey || isAmongRules(this.paths.withSlashes(path));
    const name = this.path(path).replace(/^\.(github\/instructions|claude\/rules)\//, '');
    const isFile = !!document || file.cause?.kind !== 'past-limit';
    return { path, name, scope, kind: isRule ? 'rule' : 'instructions', why, isFile, unsaved: document?.unsaved };
  }

  reason(file: Attachment): Explanation {
    const { link, pattern, scope, scopeKey, document } = file;
    if (link) {
      const sentence = `linked from ${this.path(link.from.path)}`;
      return { code: 'linked', short: 'linked', sentence, place: placeIn(link.from, link.offset) };
    }
    if (pattern) {
      const sentence = `the attached file matches \`${pattern.text}\``;
      return { code: 'matches', short: pattern.text, sentence, place: placeIn(file, pattern.span.start) };
    }
    const always = { code: 'always', short: SCOPES[scope], sentence: 'attached to every request' };
    if (!scopeKey) return { ...always, place: placeIn(file, 0) };
    const everything = document.patterns.find(({ text }) => isForEveryRequest(text));
    const mistake = everything ? undefined : mistakeIn(file);
    const since = everything ? `it has the pattern \`${everything.text}\`` : (mistake?.why ?? 'it has no paths');
    const place = placeIn(file, (everything ?? mistake)?.span.start);
    return { ...always, sentence: `${always.sentence}, since ${since}`, place };
  }

  skipped(file: CopilotFile, cause: Cause): Skipped {
    const isMistake = cause.kind === 'no-patterns' ? !!mistakeIn(file) : ['too-deep', 'fault'].includes(cause.kind);
    const entry = this.entry(file, { code: cause.kind, ...this.cause(file, cause) });
    return { ...entry, isMistake, isUndetermined: isUndetermined(file) || undefined };
  }

  private cause(file: CopilotFile, cause: Cause): Phrases {
    if ('setting' in cause) {
      const [short, effect] = SETTING_CAUSES[cause.kind];
      const place = this.workspace.settings.placeOf(cause.setting);
      return { short, sentence: `the setting ${cause.setting} ${effect}`, place };
    }
    switch (cause.kind) {
      case 'same-file':
        return {
          short: 'same file',
          sentence: `it links to the same file as ${this.path(cause.as)}, which is attached`,
        };
      case 'fault':
        return { short: 'cannot be read', sentence: `it cannot be read: ${cause.fault.replace('-', ' ')}` };
      case 'wrong-name':
        return isAmongRules(this.paths.withSlashes(file.path))
          ? { short: 'not a rule', sentence: 'VS Code does not take a file of this name for a rule' }
          : { short: 'wrong name', sentence: 'its name does not end in .instructions.md' };
      case 'no-patterns': {
        const mistake = mistakeIn(file);
        const sentence = `it is only listed, since ${mistake?.why ?? 'it has no applyTo'}`;
        return { short: 'only listed', sentence, place: placeIn(file, mistake?.span.start) };
      }
      case 'no-match': {
        const patterns = file.document?.patterns ?? [];
        const sentence = `it needs an attached file that matches ${patternList(patterns)}`;
        return { short: 'no match', sentence, place: placeIn(file, patterns[0]?.span.start) };
      }
      default:
        return PLAIN_CAUSES[cause.kind];
    }
  }
}
