import { filesOfPattern, type Matches } from '../../analysis/matching-files';
import { groupBy } from '../../base/collections';
import { count, shortened } from '../../base/display';
import type { Position } from '../../base/text';
import type { WrittenPattern } from '../../formats/memory-document';
import { describePattern } from '../../formats/pattern-words';
import { isNegative } from '../../formats/scope';
import { holds, type Hover, type Lens } from '../../model/language';
import { PathNames } from '../../workspace/path-names';
import type { Context } from '../context';
import { searchOf } from '../inventory';
import { type OpenInstruction, rangeIn } from './open-instruction';

/** What `showFiles` lists. */
export interface FileList {
  readonly title: string;
  readonly base: string;
  readonly files: readonly string[];
}

/** The lenses of a rule carry no more than this, however many files match. */
const MOST_LISTED_FILES = 5000;

const patternsOf = ({ source, document }: OpenInstruction): readonly WrittenPattern[] =>
  source.viaRules ? document.patterns : [];

function amountOf({ files, certain }: Matches): string {
  if (certain) return count(files.length, 'file');
  return files.length ? `at least ${count(files.length, 'file')}` : 'files that could not be determined';
}

export async function patternLenses(context: Context, rule: OpenInstruction): Promise<Lens[]> {
  const { launch, source, document } = rule;
  const patterns = patternsOf(rule);
  if (!patterns.length) return [];
  const project = await context.scans.unlessCancelled(launch);
  const byLine = groupBy(patterns, ({ span }) => rangeIn(document, span).start.line);
  const lenses: Lens[] = [];
  for (const pattern of patterns) {
    const range = rangeIn(document, pattern.span);
    if (!project) return [{ range, title: 'count the matching files', action: { command: 'checkProject' } }];
    const matches = await filesOfPattern(searchOf(context, launch, project), source.folder, patterns, pattern);
    const outcome = `${isNegative(pattern) ? 'takes back' : 'matches'} ${amountOf(matches)}`;
    const sharesLine = byLine.get(range.start.line)?.length !== 1;
    const list: FileList = {
      title: `${pattern.text} ${outcome}`,
      base: source.folder,
      files: matches.files.slice(0, MOST_LISTED_FILES),
    };
    lenses.push({
      range,
      title: sharesLine ? `${shortened(pattern.text, 30)} ${outcome}` : outcome,
      action: list.files.length ? { command: 'showFiles', argument: list } : undefined,
    });
  }
  return lenses;
}

export function patternHover(rule: OpenInstruction, position: Position): Hover | undefined {
  const { launch, source, document } = rule;
  const pattern = patternsOf(rule).find(({ span }) => holds(rangeIn(document, span), position));
  if (!pattern) return undefined;
  const base = source.scope === 'project' ? `${new PathNames(launch).absolute(source.folder)}/` : 'the launch folder';
  const { heading, phrases } = describePattern(pattern, base);
  return { range: rangeIn(document, pattern.span), text: heading, items: phrases };
}
