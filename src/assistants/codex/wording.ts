import { count, tokens } from '../../base/display';
import { lineAt } from '../../base/text';
import { encodingOf } from '../../formats/document';
import { garblingOfEncoding } from '../../formats/garbling';
import { type EntryKind, type Explanation, type Phrases, type Place, placeAt } from '../../model/stack';
import { cutText, kindNoun } from '../../model/stack-words';
import { PathNames } from '../../workspace/path-names';
import { FAULT_WORDS, mistake, phrasesFrom, routine, withFlaws, type WordsFor } from '../cause-words';
import type { Cause, CodexEntry, Sent } from './entries';
import type { CodexLaunch } from './launch';
import { placeOf, type Setting, type StartFailure } from './layers';
import type { DefinitionCause } from './listings/definition';
import { KEYS, SUMMARY_BYTES } from './names';
import { isBlank } from './reading';

const REASONS = {
  'user-file': { short: 'your own file', sentence: 'your own instructions, for every project' },
  'on-the-way': { short: 'at launch', sentence: "in a folder from the project's root down to the launch folder" },
  'fallback-name': {
    short: 'fallback name',
    sentence: `its name is in \`${KEYS.fallbackNames}\`, and the folder has no AGENTS.md`,
  },
  'memory-summary': { short: 'of its memories', sentence: "the summary of Codex's memories" },
  'developer-instructions': { short: 'from a setting', sentence: 'a setting adds this to the prompt' },
  'base-instructions': {
    short: 'replaces the prompt',
    sentence: "a setting puts this in place of Codex's built-in prompt",
  },
};

type AnyCause = Cause | DefinitionCause;

const CAUSES: WordsFor<AnyCause & { readonly of: EntryKind }, Wording> = {
  ...FAULT_WORDS,
  unreadable: mistake('cannot be read'),
  'too-large': mistake('too large', 'over 4 MiB or 100,000 values, so it was not read'),
  network: mistake('network path', 'a network path, so it was not read'),
  credentials: mistake('credentials', 'it leads to a file of credentials, which is never read'),
  blank: routine('blank'),
  'not-utf-8': mistake('not UTF-8', 'Codex drops a summary that is not UTF-8'),
  'linked-summary': mistake('a link', 'Codex does not follow a link to its summary'),
  'memories-off': routine('memories are off', (_cause, wording) => wording.memorySwitch().sentence),
  'over-budget': mistake('over the budget', (_cause, wording) => `${wording.budget()}, and none are left for this one`),
  'after-undetermined': mistake(
    'budget unknown',
    'a file before it was not read, so the rest of the budget is unknown',
  ),
  'above-root': routine('above the root', (_cause, wording) => wording.aboveRoot()),
  'below-launch': routine(
    'below the launch',
    'does not load at launch: it is below the launch folder, and Codex adds nothing when it reads a file',
  ),
  'off-the-way': routine(
    'off the way',
    "does not load at launch: Codex reads only the folders from the project's root down to the launch folder",
  ),
  'for-claude': mistake(
    'Claude Code only',
    'Codex gets no instructions from this project: it reads AGENTS.md, and not CLAUDE.md',
  ),
  hidden: mistake('hidden', ({ other: { path, file } }, { paths }) => {
    const blank = file && isBlank(file.source) ? ', though it is blank' : '';
    return `Codex takes one file a folder, and ${paths.name(path)} comes first${blank}`;
  }),
  blocked: mistake(
    'blocked',
    ({ other }, names) => `${names.path(other.path)} cannot be read, so Codex drops all the project's files`,
  ),
  untrusted: mistake('untrusted project', 'the project is marked as untrusted'),
  'config-untrusted': mistake('not trusted', "Codex ignores a project's configuration until you trust the project"),
  'outside-profile': mistake(
    'not readable',
    ({ by }) => `the permission profile \`${String(by.value)}\` does not let Codex read it, or see the project's root`,
  ),
  denied: mistake('denied', 'the permission profile denies it'),
  'invalid-definition': mistake('dropped', ({ of, problem }) => `Codex drops this ${kindNoun(of)}: ${problem}`),
  'same-name': routine('same name', ({ winner }, names) => `${names.path(winner)} has the same name, and wins`),
  'turned-off': routine(
    'turned off',
    ({ by }, names) => `\`${by.keys.join('.')}\` in ${names.path(by.layer.path)} turns it off`,
  ),
  'on-request': routine(
    'on request',
    'with `allow_implicit_invocation: false` in its agents/openai.yaml, it is used only when you name it',
  ),
  'other-product': routine('other product', 'the `products` in its agents/openai.yaml leave Codex out'),
  'list-full': mistake(
    'list is full',
    "the list of skills is full: it takes `max_context_tokens` under `[skills]`, or else 2% of the model's context",
  ),
};

export const isMistake = ({ kind }: AnyCause): boolean => CAUSES[kind].isMistake;

function placeOfCause(cause: AnyCause): Place | undefined {
  if (cause.kind === 'hidden') return placeAt(cause.other.path);
  return 'by' in cause && cause.by ? placeOf(cause.by) : undefined;
}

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

  reason(sent: Sent): Explanation {
    const garbling = sent.file && garblingOfEncoding(encodingOf(sent.file));
    return withFlaws(this.mainReason(sent), garbling ? [garbling] : []);
  }

  private mainReason({ path, kind, file, reason, cut, wrapperTokens }: Sent): Explanation {
    const { short, sentence: plain } = REASONS[reason.kind];
    const sentence = wrapperTokens ? `${plain}, with ${tokens(wrapperTokens)} of instructions on using them` : plain;
    if (!cut || !file)
      return { code: reason.kind, short, sentence, place: 'by' in reason ? placeOf(reason.by) : placeAt(path) };
    const isSummary = kind === 'index';
    const limit = isSummary ? `past ${count(SUMMARY_BYTES, 'byte')} it loses its middle` : this.budget();
    const line = lineAt(file, cut.offset);
    return {
      code: reason.kind,
      short: isSummary ? 'middle cut' : `cut at line ${line}`,
      sentence: `${sentence}; ${cutText(cut)} from line ${line}, since ${limit}`,
      place: { path, line },
    };
  }

  /** `of` is the kind of entry that does not load. `place` stands where the cause has none of its own. */
  cause(cause: AnyCause, of: EntryKind, place?: Place): Phrases {
    return { ...phrasesFrom(CAUSES, { ...cause, of }, this), place: placeOfCause(cause) ?? place };
  }

  memorySwitch(): Phrases {
    const { isOn, decidedBy } = this.launch.memories;
    const short = `memories are ${isOn ? 'on' : 'off'}`;
    if (!decidedBy) return { short, sentence: 'memories are off until `memories = true` stands under `[features]`' };
    const place = placeOf(decidedBy);
    return { short, sentence: `${short}: ${settingText(decidedBy)} in ${this.place(place)}`, place };
  }

  failure({ problem, layer, offset }: StartFailure): Explanation {
    const place = layer && placeAt(layer.path, layer.toml, offset);
    const sentence = `Codex does not start: ${place ? `in ${this.place(place)}, ` : ''}${problem}.`;
    return { code: 'invalid-configuration', short: 'does not start', sentence, place };
  }

  private place({ path, line }: Place): string {
    return `${this.path(path)}:${line}`;
  }

  aboveRoot(): string {
    const { root } = this.launch;
    if (root) return `above ${this.absolute(root)}, the project's root, where Codex stops looking`;
    return 'no folder here has a root marker such as .git, so Codex reads the launch folder alone';
  }
}
