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

export function itemsOf<Value>(choices: readonly Choice<Value>[]): Item<Value>[] {
  return choices.flatMap((choice, index): Item<Value>[] => {
    const { label, icon, description = '', detail, group } = choice;
    const heading =
      group && group !== choices[index - 1]?.group
        ? [{ label: withoutIcons(group), kind: vscode.QuickPickItemKind.Separator }]
        : [];
    return [
      ...heading,
      {
        choice,
        label: withoutIcons(label),
        description: withoutIcons(description),
        detail: detail && withoutIcons(detail),
        iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
      },
    ];
  });
}

export async function pick<Value>(
  title: string,
  choices: readonly Choice<Value>[],
  placeHolder?: string,
): Promise<Value> {
  const item = await vscode.window.showQuickPick(itemsOf(choices), {
    title: withoutIcons(title),
    placeHolder,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (!item?.choice) throw new Cancelled();
  return item.choice.value;
}

export async function ask(
  title: string,
  prompt: string,
  value = '',
  problemOf?: (text: string) => string | undefined,
): Promise<string> {
  const validateInput = (text: string): string | undefined =>
    text.trim() ? problemOf?.(text) : 'Type something, or press Escape.';
  const answer = await vscode.window.showInputBox({
    title: withoutIcons(title),
    prompt: withoutLinks(prompt),
    value,
    validateInput,
    ignoreFocusOut: true,
  });
  if (answer === undefined) throw new Cancelled();
  return answer.trim();
}
