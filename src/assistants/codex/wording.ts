import { count, tokens } from '../../base/display';
import { linesOf } from '../../base/text';
import { encodingOf } from '../../formats/document';
import { garblingOfEncoding } from '../../formats/garbling';
import type { Explanation, Place } from '../../model/stack';
import { cutText } from '../../model/stack-words';
import { PathNames } from '../../workspace/path-names';
import type { Cause, CodexEntry, Sent } from './entries';
import type { StartFailure } from './failure';
import type { CodexLaunch } from './launch';
import { placeIn, placeOf, type Setting } from './layers';
import { KEYS, SUMMARY_BYTES } from './names';
import { isBlank } from './reading';

export type Words = Omit<Explanation, 'code'>;

export const words = (short: string, sentence = short): Words => ({ short, sentence });

const REASONS = {
  'user-file': words('your own file', 'your own instructions, for every project'),
  'on-the-way': words('at launch', "in a folder from the project's root down to the launch folder"),
  'fallback-name': words('fallback name', `its name is in \`${KEYS.fallbackNames}\`, and the folder has no AGENTS.md`),
  'memory-summary': words('of its memories', "the summary of Codex's memories"),
  'developer-instructions': words('from a setting', 'a setting adds this to the prompt'),
  'base-instructions': words('replaces the prompt', "a setting puts this in place of Codex's built-in prompt"),
};

const PLAIN_CAUSES = {
  missing: words('no such file'),
  'dangling-link': words('broken link', 'a link to nothing'),
  'link-loop': words('link loop', 'a link that leads to itself'),
  folder: words('a folder', 'a folder, not a file'),
  special: words('not a file', 'a device or a pipe, not a file'),
  unreadable: words('cannot be read'),
  'too-large': words('too large', 'over 4 MiB or 100,000 values, so it was not read'),
  network: words('network path', 'a network path, so it was not read'),
  credentials: words('credentials', 'it leads to a file of credentials, which is never read'),
  blank: words('blank'),
  'not-utf-8': words('not UTF-8', 'Codex drops a summary that is not UTF-8'),
  'linked-summary': words('a link', 'Codex does not follow a link to its summary'),
  'after-undetermined': words('budget unknown', 'a file before it was not read, so the rest of the budget is unknown'),
  'below-launch': words(
    'below the launch',
    'does not load at launch: it is below the launch folder, and Codex adds nothing when it reads a file',
  ),
  'off-the-way': words(
    'off the way',
    "does not load at launch: Codex reads only the folders from the project's root down to the launch folder",
  ),
  'for-claude': words(
    'Claude Code only',
    'Codex gets no instructions from this project: it reads AGENTS.md, and not CLAUDE.md',
  ),
  'config-untrusted': words('not trusted', "Codex ignores a project's configuration until you trust the project"),
};

const settingText = ({ keys, value }: Setting): string => `\`${keys.join('.')} = ${String(value)}\``;

/** Puts Codex's answers into words, with paths as seen from a launch folder. */
export class Wording extends PathNames {
  constructor(private readonly launch: CodexLaunch) {
    super(launch);
  }

  name(outcome: CodexEntry): string {
    if (outcome.kind === 'index') return 'Summary';
    const isInline = !outcome.cause && 'by' in outcome.reason && !outcome.file;
    return isInline ? outcome.reason.by.keys.join('.') : this.path(outcome.path);
  }

  budget(): string {
    return `the project's files share ${count(this.launch.budget, 'byte')} (\`${KEYS.budget}\`)`;
  }

  /** That a file is garbled matters more than why it loads. */
  reason(sent: Sent): Explanation {
    const why = this.mainReason(sent);
    const garbling = sent.file && garblingOfEncoding(encodingOf(sent.file));
    return garbling ? { ...why, short: garbling.short, sentence: `${why.sentence}; ${garbling.sentence}` } : why;
  }

  private mainReason({ path, kind, file, reason, cut, wrapperTokens }: Sent): Explanation {
    const { short, sentence: plain } = REASONS[reason.kind];
    const sentence = wrapperTokens ? `${plain}, with ${tokens(wrapperTokens)} of instructions on using them` : plain;
    if (!cut || !file) {
      const place = 'by' in reason ? placeOf(reason.by) : { path, line: 1 };
      return { code: reason.kind, short, sentence, place };
    }
    const isSummary = kind === 'index';
    const limit = isSummary ? `past ${count(SUMMARY_BYTES, 'byte')} it loses its middle` : this.budget();
    const line = linesOf(file).positionAt(cut.offset).line + 1;
    return {
      code: reason.kind,
      short: isSummary ? 'middle cut' : `cut at line ${line}`,
      sentence: `${sentence}; ${cutText(cut)} from line ${line}, since ${limit}`,
      place: { path, line },
    };
  }

  cause(cause: Cause): Words {
    switch (cause.kind) {
      case 'hidden': {
        const { path, file } = cause.by;
        const blank = file && isBlank(file.source) ? ', though it is blank' : '';
        const sentence = `Codex takes one file a folder, and ${this.paths.name(path)} comes first${blank}`;
        return { short: 'hidden', sentence, place: { path, line: 1 } };
      }
      case 'blocked':
        return words('blocked', `${this.path(cause.by.path)} cannot be read, so Codex drops all the project's files`);
      case 'untrusted':
        return { ...words('untrusted project', 'the project is marked as untrusted'), place: placeOf(cause.by) };
      case 'outside-profile':
        return {
          ...words(
            'not readable',
            `the permission profile \`${String(cause.by.value)}\` does not let Codex read it, or see the project's root`,
          ),
          place: placeOf(cause.by),
        };
      case 'denied':
        return { ...words('denied', 'the permission profile denies it'), place: placeOf(cause.by) };
      case 'memories-off':
        return this.memorySwitch();
      case 'over-budget':
        return words('over the budget', `${this.budget()}, and none are left for this one`);
      case 'above-root':
        return words('above the root', this.aboveRoot());
      default:
        return PLAIN_CAUSES[cause.kind];
    }
  }

  memorySwitch(): Words {
    const { isOn, decidedBy } = this.launch.memories;
    if (!decidedBy)
      return words('memories are off', 'memories are off until `memories = true` stands under `[features]`');
    const short = `memories are ${isOn ? 'on' : 'off'}`;
    const place = placeOf(decidedBy);
    return { short, sentence: `${short}: ${settingText(decidedBy)} in ${this.place(place)}`, place };
  }

  failure({ problem, layer, offset }: StartFailure): Explanation {
    const place = layer && placeIn(layer, offset);
    const sentence = `Codex does not start: ${place ? `in ${this.place(place)}, ` : ''}${problem}.`;
    return { code: 'invalid-configuration', short: 'does not start', sentence, place };
  }

  private place({ path, line }: Place): string {
    return `${this.path(path)}:${line}`;
  }

  private aboveRoot(): string {
    const { root } = this.launch;
    if (root) return `above ${this.absolute(root)}, the project's root, where Codex stops looking`;
    return 'no folder here has a root marker such as .git, so Codex reads the launch folder alone';
  }
}
