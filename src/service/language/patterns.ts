import { filesOfPattern, type Matches, searchOf } from '../../analysis/matching-files';
import { groupBy } from '../../base/collections';
import { count, shortened } from '../../base/display';
import type { Position } from '../../base/text';
import type { WrittenPattern } from '../../formats/memory-document';
import { isNegative } from '../../formats/scope';
import { holds, type Hover, type Lens } from '../../model/language';
import { PathNames } from '../../workspace/path-names';
import type { Context } from '../context';
import { type OpenInstruction, rangeIn } from './open-instruction';

/** What `showFiles` lists. */
export interface FileList {
  readonly title: string;
  readonly base: string;
  readonly files: readonly string[];
}

/** The lenses of a rule carry no more than this, however many files match. */
const MOST_LISTED_FILES = 5000;

/** A file that loads at launch or with its folder does so whatever patterns it has. */
const patternsOf = ({ when, document }: OpenInstruction): readonly WrittenPattern[] =>
  when === 'launch' || when === 'folder' ? [] : document.patterns;

function amountOf({ files, certain }: Matches): string {
  if (certain) return count(files.length, 'file');
  return files.length ? `at least ${count(files.length, 'file')}` : 'files that could not be determined';
}

export async function patternLenses(context: Context, rule: OpenInstruction): Promise<Lens[]> {
  const { source, document } = rule;
  const { launch } = rule.inventory;
  const patterns = patternsOf(rule);
  if (!patterns.length) return [];
  const project = await context.scans.unlessCancelled(launch);
  const byLine = groupBy(patterns, ({ span }) => rangeIn(document, span).start.line);
  const lenses: Lens[] = [];
  for (const pattern of patterns) {
    const range = rangeIn(document, pattern.span);
    if (!project) return [{ range, title: 'count the matching files', action: { command: 'checkProject' } }];
    const matches = await filesOfPattern(searchOf(launch, project, context.pacer), source.folder, patterns, pattern);
    const outcome = `${isNegative(pattern) ? 'takes back' : 'matches'} ${amountOf(matches)}`;
    const sharesLine = byLine.get(range.start.line)?.length !== 1;
    const files = matches.files.slice(0, MOST_LISTED_FILES);
    const list: FileList = { title: `${pattern.text} ${outcome}`, base: source.folder, files };
    lenses.push({
      range,
      title: sharesLine ? `${shortened(pattern.text, 30)} ${outcome}` : outcome,
      action: files.length ? { command: 'showFiles', argument: list } : undefined,
    });
  }
  return lenses;
}

export function patternHover(rule: OpenInstruction, position: Position): Hover | undefined {
  const { feature, source, document } = rule;
  const { launch } = rule.inventory;
  const pattern = patternsOf(rule).find(({ span }) => holds(rangeIn(document, span), position));
  if (!pattern) return undefined;
  const base = source.scope === 'project' ? `${new PathNames(launch).absolute(source.folder)}/` : 'the launch folder';
  const flaw = launch.patterns?.flawOf(pattern);
  const text = flaw?.isCertain ? `Matches nothing: ${flaw.why}.` : `${feature.assistant.name} matches it from ${base}.`;
  return { range: rangeIn(document, pattern.span), text, ...feature.describePattern?.(pattern, base) };
}
