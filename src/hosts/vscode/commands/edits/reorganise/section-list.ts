// The list of a file's sections, which weighs the chosen homes while it is open.
import * as vscode from 'vscode';
import { count, tokens, withoutIcons } from '../../../../../base/display';
import { Refusal } from '../../../../../base/refusal';
import { balanceText, launchText, proposedHome } from '../../../../../model/home';
import type { WeighedPlan } from '../../../../../service/claude-code/edits';
import { Cancelled, type Choice, type Item, itemsOf } from '../../prompts';
import { HOMES, homeText } from './ask-home';
import type { Choices, Section } from './choices';

export type Action = Section | 'apply' | 'preview' | 'back' | 'clear' | 'propose';

/** A row without an action only informs. */
type Row = Choice<Action | undefined>;

const INDENT = '\u2003';

function sectionRow(choices: Choices, section: Section): Row {
  const { part, steps } = section;
  const above = choices.above(section);
  const home = choices.homeOf(section);
  const goesAlong = above.map((it) => choices.homeOf(it)).some((it) => it && it.kind !== 'deny');
  const proposal = steps[0] && proposedHome(steps[0]);
  const otherwise = goesAlong ? 'goes along' : proposal && `proposed: ${homeText(proposal)}`;
  return {
    label: INDENT.repeat(above.length) + part.title,
    icon: home ? HOMES[home.kind].icon : 'blank',
    description: [tokens(section.tokens), home ? homeText(home) : otherwise].filter(Boolean).join(' · '),
    group: 'All sections',
    value: section,
  };
}

/** The sections that have a home, which a long file would hide far down the list. */
function chosenRows(choices: Choices): Row[] {
  return choices.sections.flatMap((section) => {
    const home = choices.homeOf(section);
    if (!home) return [];
    const detail = section.steps.find(({ kind }) => kind === home.kind)?.evidence;
    return [{ ...sectionRow(choices, section), label: section.part.title, detail, group: 'New homes' }];
  });
}

/** A short list, which leaves the diff in sight. */
const PREVIEW_ROWS: readonly Row[] = [
  { label: 'Back to the sections', icon: 'arrow-left', value: 'back' },
  { label: 'Apply', icon: 'check', value: 'apply' },
];

function actionRows({ chosen, sections }: Choices): Row[] {
  if (chosen.length) {
    return [
      { label: 'Preview the diff', icon: 'diff', value: 'preview' },
      { label: 'Apply', icon: 'check', description: count(chosen.length, 'section'), value: 'apply' },
      { label: 'Clear all homes', icon: 'clear-all', value: 'clear' },
    ];
  }
  const hasProposals = sections.some(({ steps }) => steps.length);
  return hasProposals ? [{ label: 'Fill in the proposals', icon: 'lightbulb', value: 'propose' }] : [];
}

/** It holds the place of the first result, so that the rows below do not slide under the mouse. */
const PENDING_RESULT: Row = { label: 'Working out the result…', icon: 'blank', group: 'Result', value: undefined };

function resultRows(result: WeighedPlan | Refusal): Row[] {
  const row = { group: 'Result', value: undefined };
  if (result instanceof Refusal) return [{ ...row, icon: 'error', label: 'Cannot be applied', detail: result.message }];
  const { balances, plan } = result;
  return [
    ...balances.map((it) => ({
      ...row,
      icon: it.lostTokens ? 'warning' : 'graph',
      label: it.assistantName,
      description: balanceText(it),
    })),
    ...plan.sideEffects.map((label) => ({ ...row, icon: 'warning', label })),
  ];
}

/** `active` is the last action, and gets the cursor. `result` is shown when it arrives. */
export function showSectionList(
  title: string,
  choices: Choices,
  result: Promise<WeighedPlan | Refusal>,
  active: Action | undefined,
): Promise<Action> {
  const list = vscode.window.createQuickPick<Item<Action | undefined>>();
  const isPreview = active === 'preview';
  const sections = [...chosenRows(choices), ...choices.sections.map((section) => sectionRow(choices, section))];
  let isOpen = true;
  const fill = (results: readonly Row[], cursor: Action | undefined): void => {
    list.items = itemsOf(isPreview ? PREVIEW_ROWS : [...actionRows(choices), ...results, ...sections]);
    const item = cursor && list.items.find(({ choice }) => choice?.value === cursor);
    if (item) list.activeItems = [item];
  };
  list.title = withoutIcons(title);
  list.placeholder = isPreview ? 'Nothing is changed yet' : 'Choose a section to give it a home';
  list.ignoreFocusOut = true;
  list.matchOnDescription = true;
  list.busy = true;
  fill([PENDING_RESULT], active);
  list.show();
  return new Promise<Action>((resolve, reject) => {
    list.onDidHide(() => reject(new Cancelled()));
    list.onDidAccept(() => {
      const action = list.selectedItems[0]?.choice?.value;
      if (action) resolve(action);
    });
    result.then((weighed) => {
      if (!isOpen) return;
      list.busy = false;
      // The rows scroll out of sight in a long file, and the title does not.
      const own = weighed instanceof Refusal ? undefined : weighed.balances[0];
      list.title = withoutIcons(`${title} · ${own ? launchText(own) : 'cannot be applied'}`);
      fill(resultRows(weighed), list.activeItems[0]?.choice?.value ?? active);
    }, reject);
  }).finally(() => {
    isOpen = false;
    list.dispose();
  });
}
