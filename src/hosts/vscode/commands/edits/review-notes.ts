import * as vscode from 'vscode';
import { withoutIcons } from '../../../../base/display';
import { Refusal } from '../../../../base/refusal';
import type { IndexToShorten, NoteToReview, Review } from '../../../../service/claude-code/edits';
import type { At } from '../../../../service/context';
import { Pass } from '../../changes/changes';
import { inform, warn } from '../../messages';
import { openAt, run } from '../../opening';
import type { Services } from '../../services';
import { Cancelled, type Choice, itemsOf } from '../prompts';
import { Form, withProgress } from './form';
import { promoteNote } from './promote';

const TITLE = 'Review Notes';

const REASONS: Readonly<Record<NoteToReview['reasons'][number]['kind'], string>> = {
  gone: 'Names something that is gone',
  repeats: 'Repeats other text',
  'below-cut': 'Below the cut',
  'never-read': 'Never read',
};

/** Gives whether the review goes on to the next file. */
type Action = () => Promise<boolean>;

const thenNext =
  (work: () => Promise<unknown>): Action =>
  async () => {
    await work();
    return true;
  };

const SKIP: Choice<Action> = {
  label: 'Skip',
  icon: 'arrow-right',
  description: 'until the next review',
  value: () => Promise.resolve(true),
};

/** One pass. Each decision is written at once, so that the next note's reasons are those of the files as they are. */
class Reviewer {
  readonly pass = new Pass(TITLE);
  private readonly at: At;
  private readonly form: Form;
  private readonly passed = new Set<string>();

  constructor(private readonly services: Services) {
    this.at = services.session.at();
    this.form = new Form(services, TITLE);
  }

  async run(): Promise<void> {
    for (;;) {
      const { indexes, notes } = await this.whatIsLeft();
      const [index] = indexes;
      const [note] = notes;
      const progress = `${TITLE} · ${this.passed.size + 1} of ${this.passed.size + indexes.length + notes.length}`;
      if (index) await this.decide(index.path, `${progress} · MEMORY.md`, this.indexChoices(index), index.agent);
      else if (note)
        await this.decide(note.path, `${progress} · ${note.name}`, await this.noteChoices(note), note.description);
      else break;
    }
    if (!this.passed.size) void inform('No note needs a decision.');
  }

  private async whatIsLeft(): Promise<Review> {
    const { server } = this.services;
    await server.refresh();
    const { indexes, notes } = await withProgress(TITLE, () => server.ask('edits/review', this.at));
    const isLeft = ({ path }: { readonly path: string }): boolean => !this.passed.has(path);
    return { indexes: indexes.filter(isLeft), notes: notes.filter(isLeft) };
  }

  /** The list stays while the person reads or edits a note. Escape ends the pass. */
  private async decide(path: string, title: string, choices: Choice<Action>[], about = ''): Promise<void> {
    const options = { title: withoutIcons(title), placeHolder: withoutIcons(about), ignoreFocusOut: true };
    const action = (await vscode.window.showQuickPick(itemsOf(choices), options))?.choice?.value;
    if (!action) throw new Cancelled();
    try {
      if (await action()) this.passed.add(path);
    } catch (error) {
      if (error instanceof Refusal) warn(error.message);
      else if (!(error instanceof Cancelled)) throw error;
    }
  }

  private opening(path: string, line?: number): Action {
    return async () => {
      await run(openAt(this.services.session.uriOf(path), line));
      return false;
    };
  }

  private indexChoices({ path, title, result }: IndexToShorten): Choice<Action>[] {
    const { at, form, pass } = this;
    return [
      {
        label: title,
        icon: 'fold',
        description: 'it is over its limit',
        detail: `The detail of the longest moves into their notes. ${result}`,
        value: thenNext(() => form.submit('edits/shortenIndex', { ...at, index: path }, { pass })),
      },
      { label: 'Open', icon: 'go-to-file', value: this.opening(path) },
      SKIP,
    ];
  }

  private async noteChoices(note: NoteToReview): Promise<Choice<Action>[]> {
    const { at, form, pass, services } = this;
    const params = { ...at, note: note.path };
    const entries = await services.server.ask('edits/indexEntries', params);
    const decisions: Choice<Action>[] = [
      {
        label: 'Keep',
        icon: 'check',
        description: 'until it changes',
        value: thenNext(() => form.submit('edits/keepNote', params, { pass })),
      },
      { label: 'Open', icon: 'go-to-file', value: this.opening(note.path) },
      {
        label: 'Promote…',
        icon: 'arrow-up',
        description: 'to an instruction',
        value: thenNext(() => promoteNote(services, note, { pass })),
      },
      {
        label: 'Forget',
        icon: 'trash',
        detail: entries.length ? `MEMORY.md loses: ${entries.join(' ').replace(/\s+/g, ' ')}` : undefined,
        value: thenNext(() => form.submit('edits/forget', params, { pass })),
      },
      SKIP,
    ];
    return [
      ...note.reasons.map(({ kind, sentence, line }) => ({
        label: REASONS[kind],
        icon: 'info',
        detail: sentence,
        value: this.opening(note.path, line),
      })),
      ...decisions.map((choice) => ({ ...choice, group: 'Decide' })),
    ];
  }
}

export async function reviewNotes(services: Services): Promise<void> {
  const reviewer = new Reviewer(services);
  try {
    await reviewer.run();
  } finally {
    services.changes.endPass(reviewer.pass);
  }
}
