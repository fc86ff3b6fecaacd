// The review of a diff in words, for the terminal, a review comment and the editor.
import { groupBy } from '../base/collections';
import { capitalized, count, figure, printable, shortened, tokens } from '../base/display';
import type { Arrival, Change, DiffAnswer, ReachingText, Spread } from './diff';
import type { Place } from './stack';
import { occasionOf } from './words';

/** How a host writes the parts of a line. Whatever comes from a user's files goes through `name` or `quote`. */
export interface Style {
  readonly verbs: Readonly<Record<Change['change'], string>>;
  name(text: string): string;
  quote(text: string): string;
  tokens(value: number): string;
}

export const PLAIN: Style = {
  verbs: { gained: '+ gains', lost: '- loses', edited: '~ edited' },
  name: printable,
  quote: (text) => `"${printable(text)}"`,
  tokens,
};

export interface ReviewLine {
  readonly text: string;
  /** Where the passage stands now, and what the line calls that place. */
  readonly link?: { readonly place: Place; readonly label: string };
  /** It says more about the line above. */
  readonly isDetail?: boolean;
}

export interface Section {
  readonly title: string;
  readonly lines: readonly ReviewLine[];
}

const QUOTE_LENGTH = 100;
const LEAD_BEFORE_EDIT = 30;
const MOST_FOLDERS = 3;
/** Of one file. */
const MOST_LOSSES = 25;
const MOST_EXAMPLES = 3;

const signOf = (value: number): string => (value < 0 ? '-' : '+');

const byFile = <Item extends Place>(items: readonly Item[]): [Item, ...Item[]][] => [
  ...groupBy(items, (it) => it.path).values(),
];

/** Both texts from shortly before their first difference, so that a quote shows it. */
function fromFirstDifference(old: string, now: string): [string, string] {
  let same = 0;
  while (same < old.length && old[same] === now[same]) same += 1;
  const start = old.lastIndexOf(' ', same - LEAD_BEFORE_EDIT) + 1;
  const fits = Math.max(old.length, now.length) <= QUOTE_LENGTH;
  return fits || !start ? [old, now] : [`…${old.slice(start)}`, `…${now.slice(start)}`];
}

export class Review {
  constructor(
    private readonly diff: DiffAnswer,
    private readonly style: Style,
  ) {}

  /** Assistants that lose the same passages share a section. */
  losses(): Section[] {
    const { assistantName, text, otherAssistants, complete } = this.diff;
    const all = [{ name: assistantName, lost: text.lost }, ...otherAssistants].filter(({ lost }) => lost.length);
    if (!all.length) return [{ title: complete ? 'No text is lost' : 'No lost text was found', lines: [] }];
    const alike = groupBy(all, ({ lost }) => lost.map(({ path, line }) => `${path}:${line}`).join('\0'));
    return [...alike.values()].map((losers) => {
      const [{ lost }] = losers;
      return {
        title: `Lost for ${losers.map(({ name }) => name).join(' and ')}: ${count(lost.length, 'passage')}`,
        lines: byFile(lost).flatMap((passages) => this.lossLines(passages)),
      };
    });
  }

  changes(): Section[] {
    const { moved, edited, added } = this.diff.text;
    const passages = [
      { title: `Moved: ${count(moved.length, 'passage')}`, lines: this.moveLines() },
      { title: `Edited: ${count(edited.length, 'passage')}`, lines: this.editLines() },
      { title: `Added: ${count(added.length, 'passage')}`, lines: this.additionLines() },
    ];
    return [...passages.filter(({ lines }) => lines.length), this.atLaunch(), this.onRead()];
  }

  /** What could not be looked at. */
  gap(): string | undefined {
    const { complete, unfetched } = this.diff;
    if (complete) return undefined;
    const [example] = unfetched;
    if (!example) return 'Some of this could not be determined: a file is unreadable or past a limit of Memory Stack.';
    return (
      `Not counted: ${count(unfetched.length, 'unchanged file')} outside the sparse checkout, such as ` +
      `${this.file(example)}, which this partial clone has not fetched.`
    );
  }

  private lossLines(passages: readonly ReachingText[]): ReviewLine[] {
    const isPage = passages[0]?.loads.when === 'demand';
    const remark = isPage ? ' (was read on demand)' : '';
    return this.firstOf(passages, isPage ? MOST_EXAMPLES : MOST_LOSSES, (passage) => [
      { text: `${this.place(passage)}${remark} ${this.quote(passage.text)}` },
    ]);
  }

  private moveLines(): ReviewLine[] {
    const routes = groupBy(this.diff.text.moved, ({ from, path }) => `${from.path}\0${path}`);
    return [...routes.values()].map(([first, ...rest]) => {
      const route = `from ${this.place(first.from)} to ${this.place(first)}`;
      return this.linked(first, `${figure(rest.length + 1)} ${route}, ${this.reach(first)}`);
    });
  }

  private editLines(): ReviewLine[] {
    return byFile(this.diff.text.edited).flatMap((passages) =>
      this.firstOf(passages, MOST_EXAMPLES, (passage) => {
        const { from, path } = passage;
        const [old, now] = fromFirstDifference(from.text, passage.text);
        const move = from.path === path ? '' : ` (from ${this.place(from)}, now ${this.reach(passage)})`;
        return [
          this.linked(passage, `${this.place(passage)}${move} ${this.quote(now)}`),
          { text: `was ${this.quote(old)}`, isDetail: true },
        ];
      }),
    );
  }

  private additionLines(): ReviewLine[] {
    return byFile(this.diff.text.added).map(([first, ...rest]) => {
      const more = rest.length ? ` and ${figure(rest.length)} more` : '';
      return this.linked(first, `${this.place(first)} ${this.quote(first.text)}${more}, ${this.reach(first)}`);
    });
  }

  private atLaunch(): Section {
    const { tokensBefore: before, tokensAfter: after, changes } = this.diff.launch;
    const difference = `${signOf(after - before)}${figure(Math.abs(after - before))}`;
    return {
      title: `At launch: ${this.style.tokens(before)} before, ${this.style.tokens(after)} now (${difference})`,
      lines: changes.map((change) => this.changeLine(change)),
    };
  }

  private onRead(): Section {
    const { instructions, words } = this.diff;
    return {
      title: instructions.length ? `${capitalized(words.gerund)} a file` : 'No folder gains or loses an instruction',
      lines: instructions.map((change) => this.changeLine(change, `, for ${this.spread(change)}`)),
    };
  }

  private changeLine({ change, path, tokens: difference }: Change, suffix = ''): ReviewLine {
    const cost = `${signOf(difference)}${count(Math.abs(difference), 'token')}`;
    return { text: `${this.style.verbs[change]} ${this.file(path)} (${cost}${suffix})` };
  }

  /** The lines for the first passages of one file, and a count of the rest. */
  private firstOf<Item extends Place>(
    passages: readonly Item[],
    most: number,
    linesFor: (passage: Item) => ReviewLine[],
  ): ReviewLine[] {
    const lines = passages.slice(0, most).flatMap(linesFor);
    const next = passages[most];
    if (!next) return lines;
    const rest = `and ${figure(passages.length - most)} more in ${this.file(next.path)}`;
    return [...lines, { text: `${rest}, which ${this.style.name('diff --json')} lists` }];
  }

  private reach(passage: ReachingText): string {
    return `${this.arrival(passage.loads)}${passage.private ? ', only for you' : ''}`;
  }

  private arrival(loads: Arrival): string {
    switch (loads.when) {
      case 'launch':
        return 'loaded at launch';
      case 'read':
        return `loaded ${occasionOf('read', this.diff.words)} of ${this.spread(loads)}`;
      case 'launch-in':
        return `loaded at a launch in ${this.style.name(loads.folder)}`;
      case 'use':
        return `loaded when ${this.style.name(loads.name)} is used`;
      case 'demand':
        return `read on demand, as ${this.file(loads.namedIn)} names it`;
    }
  }

  private spread({ files, folders }: Spread): string {
    if (folders.includes('./')) return `${count(files, 'file')} across the project`;
    const named = folders.slice(0, MOST_FOLDERS).map((folder) => this.style.name(folder));
    const more = folders.length > MOST_FOLDERS ? ` and ${count(folders.length - MOST_FOLDERS, 'more folder')}` : '';
    return `${count(files, 'file')} in ${named.join(', ')}${more}`;
  }

  private linked({ path, line }: Place, text: string): ReviewLine {
    return { text, link: { place: { path, line }, label: this.place({ path, line }) } };
  }

  private file(path: string, suffix = ''): string {
    return this.style.name(`${this.diff.shownPaths[path] ?? path}${suffix}`);
  }

  private place({ path, line }: Place): string {
    return this.file(path, `:${line}`);
  }

  private quote(text: string): string {
    return this.style.quote(shortened(text.replace(/\s+/g, ' '), QUOTE_LENGTH));
  }
}

/** A line of a section, as it stands below its title in plain text. */
export const indented = ({ text, isDetail }: ReviewLine): string => `${isDetail ? '    ' : '  '}${text}`;
