// What the rows of an instruction have in common, in any view.
import type * as vscode from 'vscode';
import type { Entry, EntryAction, EntryKind, Place } from '../../../model/stack';
import { VISIT } from '../../lsp/protocol';
import type { Row } from './row-tree';

export const KIND_ICONS: Readonly<Record<EntryKind, string>> = {
  instructions: 'book',
  rule: 'law',
  import: 'mention',
  index: 'sparkle',
  setting: 'settings-gear',
  prompt: 'settings-gear',
  skill: 'mortar-board',
  command: 'terminal',
  agent: 'hubot',
  'output-style': 'symbol-color',
};

const ACTION_TAGS: Readonly<Record<EntryAction, string>> = {
  exclude: 'canExclude',
  include: 'isExcluded',
  extract: 'canExtract',
  recover: 'canRecover',
};

/** `isMistake` is absent for what loads. */
export function iconOf(entry: Entry & { readonly isMistake?: boolean }): Pick<Row, 'icon' | 'tone'> {
  const { kind, isUndetermined, isMistake } = entry;
  if (isMistake === undefined) return { icon: KIND_ICONS[kind] };
  if (isUndetermined) return { icon: 'question', tone: 'warning' };
  return isMistake ? { icon: 'warning', tone: 'warning' } : { icon: 'circle-slash', tone: 'muted' };
}

export function tagsOf({ path, why, isFile, actions = [] }: Entry): string[] {
  const opensElsewhere = isFile && why.place !== undefined && why.place.path !== path;
  return [...actions.map((action) => ACTION_TAGS[action]), ...(opensElsewhere ? ['opensElsewhere'] : [])];
}

/** Backticks mark patterns for a hover; elsewhere they would show. */
export const plain = (sentence: string): string => sentence.replace(/`([^`]+)`/g, '$1');

/** Opens a place, and keeps the stack that is on show. */
export const visit = (place: Place): vscode.Command => ({ title: 'Open', command: VISIT, arguments: [place] });
