import { count, tokens } from '../../../base/display';
import { PathNames } from '../../../workspace/path-names';
import { type Check, fix, type Fix, where } from '../finding';
import { type Duplicate, findDuplicates, SHORTEST_DUPLICATE } from './duplicates';
import { spansToRemove } from './removal';

/** Fewer are a rule or two, which people repeat on purpose. */
const COSTLY_TOKENS = 200;

function removalFix({ copy: { source, document }, keeper, passages }: Duplicate, keeperName: string): Fix[] {
  if (document.encoding !== 'utf-8') return [];
  const { path } = source;
  const spans = spansToRemove(document, passages);
  const edits = spans.map((span) => ({ ...span, text: '' }));
  return fix('remove-duplicate', `Remove it here, and keep it in ${keeperName}`, path, document.source, edits, {
    drops: passages.map(({ start, end }) => ({ path, span: { start, end } })),
    loads: [{ path: keeper.source.path, mayMatchNothing: true }],
    mayChange: [path],
  });
}

export const duplicateText: Check = {
  code: 'duplicate-text',
  grade: 'information',
  neverWarns: true,
  summary: 'The assistant gets this text twice.',
  help: `Another file, which loads whenever this one does, repeats at least ${SHORTEST_DUPLICATE} characters of it. Under ${COSTLY_TOKENS} tokens it is a hint. It is reported only if this copy can go without anyone losing the text. For example, a project's copy of your personal rule stays, because teammates need it. Generated text and templates are not reported.`,
  fixes: [
    { id: 'remove-duplicate', safe: false, summary: 'Removes this copy, and keeps the one that loads more widely.' },
  ],
  async find(input) {
    const names = new PathNames(input.launch);
    return (await findDuplicates(input)).flatMap((duplicate) => {
      const { copy, keeper, passages } = duplicate;
      const [first, ...others] = passages;
      if (!first) return [];
      const keeperName = names.path(keeper.source.path);
      const subject = others.length ? `This passage and ${count(others.length, 'other')} are` : 'This passage is';
      return {
        ...where(copy.source.path, copy.document, first),
        about: names.paths.relative(names.paths.parent(copy.source.path), keeper.source.path),
        message: `${subject} also in ${keeperName}, which loads whenever this file does: ${tokens(duplicate.tokens)} wasted.`,
        severity: duplicate.tokens < COSTLY_TOKENS ? 'hint' : undefined,
        fixes: () => removalFix(duplicate, keeperName),
      };
    });
  },
};
