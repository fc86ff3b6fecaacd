// The stack of a file, as its CodeLens and its hover give it.
import { count, tokens } from '../../base/display';
import { DistinctNames } from '../../base/distinct-names';
import { arrivingAt, contextOf, type Loaded, totalTokens, type When } from '../../model/stack';
import { hasUnsaved, listedSummary, totals, viewerName } from '../../model/stack-words';
import { arrivalTitle } from '../../model/words';
import type { StackAnswer } from '../../service/stack';
import type { Markup } from './markup';

const MOST_LENS_NAMES = 3;
const LONGEST_LENS_NAME = 26;
const MOST_HOVER_ENTRIES = 15;

function specificNames(stack: StackAnswer): string {
  const arrivals = arrivingAt(contextOf(stack), 'read');
  const paths = new Set<string | undefined>(arrivals.map(({ path }) => path));
  const distinct = new DistinctNames(contextOf(stack).map(({ name }) => name));
  const lensName = ({ name }: Loaded): string => (name.length > LONGEST_LENS_NAME ? distinct.shortPath(name) : name);
  // An import goes under the name of the file that brings it in.
  const names = arrivals.filter(({ importedBy }) => !paths.has(importedBy)).map(lensName);
  const more = names.length > MOST_LENS_NAMES ? ` +${names.length - MOST_LENS_NAMES}` : '';
  return names.slice(0, MOST_LENS_NAMES).join(', ') + more;
}

export function lensTitle(stack: StackAnswer): string {
  if (stack.failsToStart) return `${stack.assistantName} does not start`;
  const names = specificNames(stack);
  const cost = `${count(stack.loaded.length, 'file')}, ${tokens(totalTokens(contextOf(stack)))}`;
  const parts = names
    ? [names, `${cost} in all`]
    : [stack.fileIsOutside ? 'outside the launch folder' : 'launch memory only', cost];
  if (stack.undetermined.length) parts.push('more could not be determined');
  if (hasUnsaved(stack)) parts.push('with unsaved edits');
  return `${viewerName(stack.assistantName, stack.viewpoint)}: ${parts.join(' · ')}`;
}

function itemOf(entry: Loaded, write: Markup): string {
  const { name, path, isFile, why } = entry;
  const line = why.place?.path === path ? why.place.line : 1;
  return `- ${isFile ? write.link(name, { path, line }) : write.text(name)}: ${write.text(why.sentence)}`;
}

function groupOf(stack: StackAnswer, when: When, write: Markup): string[] {
  const files = arrivingAt(stack.loaded, when);
  const listed = arrivingAt(stack.listed, when);
  if (!files.length && !listed.length) return [];
  // What is listed at launch is the same for every file, so one line sums it up.
  const named = when === 'read' ? [...files, ...listed] : files;
  const items = named.slice(0, MOST_HOVER_ENTRIES).map((entry) => itemOf(entry, write));
  if (named.length > MOST_HOVER_ENTRIES) items.push(`- and ${named.length - MOST_HOVER_ENTRIES} more`);
  if (when === 'launch' && listed.length)
    items.push(`- ${write.text(`${listedSummary(listed)}: ${tokens(totalTokens(listed))}`)}`);
  return [write.text(`${arrivalTitle(when, stack.words)} (${totals(files, listed)})`), items.join('\n')];
}

export function hoverParagraphs(stack: StackAnswer, write: Markup): string[] {
  const remarks = [
    stack.failsToStart?.sentence,
    stack.fileIsOutside && `This file is outside the launch folder, ${stack.shownPaths[stack.launchFolder]}.`,
    stack.undetermined.length > 0 && `${count(stack.undetermined.length, 'file')} could not be determined.`,
  ].filter((remark) => typeof remark === 'string');
  return [
    `${write.bold('Which rules load here')} ${write.text(`for ${viewerName(stack.assistantName, stack.viewpoint)}`)}`,
    ...remarks.map(write.text),
    ...groupOf(stack, 'read', write),
    ...groupOf(stack, 'launch', write),
  ];
}
