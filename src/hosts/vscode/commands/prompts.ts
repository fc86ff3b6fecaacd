import * as vscode from 'vscode';
import { withoutIcons, withoutLinks } from '../../../base/display';

/** The user dismissed a prompt, which ends the command. */
export class Cancelled extends Error {}

export interface Choice<Value> {
  readonly label: string;
  readonly icon?: string;
  readonly description?: string;
  readonly detail?: string;
  /** A heading above the first of its choices. */
  readonly group?: string;
  readonly value: Value;
}

export interface Item<Value> extends vscode.QuickPickItem {
  readonly choice?: Choice<Value>;
}

function itemOf<Value>(choice: Choice<Value>): Item<Value> {
  const { label, icon, description = '', detail } = choice;
  return {
    choice,
    label: withoutIcons(label),
    description: withoutIcons(description),
    detail: detail && withoutIcons(detail),
    iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
  };
}

export function itemsOf<Value>(choices: readonly Choice<Value>[]): Item<Value>[] {
  return choices.flatMap((choice, index): Item<Value>[] => {
    const { group } = choice;
    if (!group || group === choices[index - 1]?.group) return [itemOf(choice)];
    return [{ label: withoutIcons(group), kind: vscode.QuickPickItemKind.Separator }, itemOf(choice)];
  });
}

/** The list opens at once, and shows progress until its choices are there. */
export async function pick<Value>(
  title: string,
  choices: readonly Choice<Value>[] | Promise<readonly Choice<Value>[]>,
  placeHolder?: string,
): Promise<Value> {
  const options = { title: withoutIcons(title), placeHolder, matchOnDescription: true, matchOnDetail: true };
  const item = await vscode.window.showQuickPick<Item<Value>>(Promise.resolve(choices).then(itemsOf), options);
  if (!item?.choice) throw new Cancelled();
  return item.choice.value;
}

export function pickText(title: string, texts: readonly string[], placeHolder?: string): Promise<string> {
  const choices = texts.map((value) => ({ value, label: value }));
  return pick(title, choices, placeHolder);
}

/** A string keeps the box open. */
export type Verdict = string | vscode.InputBoxValidationMessage | undefined;

export interface TextPrompt {
  readonly title: string;
  readonly prompt: string;
  readonly value?: string;
  readonly check?: (text: string) => Promise<Verdict>;
}

export async function ask(
  { title, prompt, value, check }: TextPrompt,
  onTyped?: (text: string) => void,
): Promise<string> {
  const answer = await vscode.window.showInputBox({
    title: withoutIcons(title),
    prompt: withoutLinks(prompt),
    value,
    ignoreFocusOut: true,
    validateInput(text) {
      onTyped?.(text);
      return text.trim() ? check?.(text.trim()) : 'Type something, or press Escape.';
    },
  });
  if (answer === undefined) throw new Cancelled();
  onTyped?.(answer);
  return answer.trim();
}
