import * as vscode from 'vscode';
import { withoutIcons, withoutLinks } from '../../../../base/display';
import type { Plan } from '../../../../model/plan';
import type { Answer, Params, Question } from '../../../../service/service';
import type { ApplyOptions } from '../../changes/changes';
import type { Services } from '../../services';
import { ask, type TextPrompt } from '../prompts';

type PlanQuestion = { [Asked in Question]: Answer<Asked> extends Plan ? Asked : never }[Question];

type Field = Omit<TextPrompt, 'title'> & { readonly name: string };

/** What was typed for changes that were not made, by form and field. */
const unfinished = new Map<string, Map<string, string>>();

export function withProgress<Result>(title: string, work: () => Promise<Result>): Thenable<Result> {
  const progress = { location: vscode.ProgressLocation.Window, title: withoutLinks(withoutIcons(title)) };
  return vscode.window.withProgress(progress, work);
}

/** The prompts of one command. Until its change is made, running it again brings back what was typed. */
export class Form {
  private readonly key: string;

  /** `subject` is what the command is run on. */
  constructor(
    readonly services: Services,
    readonly title: string,
    subject = '',
  ) {
    this.key = `${title}\0${subject}`;
  }

  typed(field: string): string | undefined {
    return unfinished.get(this.key)?.get(field);
  }

  ask({ name, prompt, value = '', check }: Field): Promise<string> {
    const keep = (text: string): void => {
      if (text === value && this.typed(name) === undefined) return;
      unfinished.set(this.key, new Map(unfinished.get(this.key)).set(name, text));
    };
    return ask({ title: this.title, prompt, value: this.typed(name) || value, check }, keep);
  }

  /** Plans from the files as they are now, since Claude may have written during the prompts, and applies the plan. */
  async submit<Asked extends PlanQuestion>(
    question: Asked,
    params: Params<Asked>,
    options?: ApplyOptions,
  ): Promise<void> {
    const { server, changes } = this.services;
    await server.refresh();
    const planning = withProgress(this.title, () => server.ask(question, params));
    if (await changes.apply((await planning) as Answer<PlanQuestion>, options)) unfinished.delete(this.key);
  }
}
