// Proposes a better home for a text where there is evidence of one, and nothing otherwise.
import type { Advice, CostAdvisor, Reads } from '../../../analysis/cost/advisor';
import { insists, isStandingTitle } from '../../../analysis/cost/evidence/orders';
import { isBlock } from '../../../analysis/cost/listed-blocks';
import { partsOf } from '../../../analysis/cost/sections';
import type { WeighedSection } from '../../../analysis/cost/weighed-sections';
import { holds } from '../../../analysis/edits/spans';
import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import { groupBy } from '../../../base/collections';
import type { Span } from '../../../base/text';
import { findGeneratedText } from '../../../formats/generated';
import { passagesOf } from '../../../formats/passages';
import type { CostStep } from '../../../model/cost';
import { isShared } from '../../../workspace/git/sharing';
import type { AdvisedFile, ClaudeAdviceInput } from './advised-file';
import { denyStep, findDenials } from './deny';
import { proposeHome, proposePatterns } from './homes';
import { proposeRemoval } from './removal';

const NO_ADVICE: Advice = { forFile: [], forSections: new Map() };

/** A file in such a folder is copied to other projects, or comes from one or from a tool, and has to stay whole. */
const HANDED_ON =
  /(?:^|\/)(?:templates?|examples?|samples?|fixtures?|starters?|skills|vendor|third[-_]party|\.(?!claude|github)[\w-]+)\//i;

const hasText = (file: ClaudeInstruction): file is AdvisedFile['file'] =>
  file.document?.encoding === 'utf-8' && !file.document.isWithheld;

/** None for a file that is not the person's to change, or that is written for people, such as an imported README. */
async function examine(
  input: ClaudeAdviceInput,
  file: ClaudeInstruction,
  reads?: Reads,
): Promise<AdvisedFile | undefined> {
  if (!hasText(file) || file.cut || !['project', 'local', 'user'].includes(file.source.scope)) return undefined;
  const { launch } = input.inventory;
  const { disk } = launch;
  const realPath = await disk.realPathOf(file.source.path);
  if (!disk.assistantFiles.isOwn(disk.paths.withSlashes(realPath))) return undefined;
  if (HANDED_ON.test(disk.paths.relative(launch.folder, file.source.path))) return undefined;
  const others = await input.otherReaders(file);
  const proposed = { taken: new Set<string>(), sharedPages: new Map<string, string>() };
  return { ...input, file, reads, others, isShared: await isShared(launch, realPath), ...proposed };
}

/** All of `security.md` insists, whatever its headings say. */
const ruleTitleOf = ({ file: { source }, search }: AdvisedFile): string =>
  source.viaRules ? search.paths.name(source.path).replace(/[-_]/g, ' ') : '';

/** Only a rule without paths can be scoped where it stands. */
async function proposeScope(advised: AdvisedFile, all: readonly WeighedSection[]): Promise<CostStep | undefined> {
  const { source, document, tokens } = advised.file;
  if (source.kind !== 'rule' || document.mentions.some(({ flaw }) => !flaw)) return undefined;
  const [first] = all;
  const passages = passagesOf(document) ?? [];
  const title = first && passages.every((it) => holds(first, it)) ? first.title : '';
  const step = await proposePatterns(advised, { title, above: [], below: [], passages }, tokens);
  return step && { kind: 'scope', ...step };
}

/** The outermost section that has evidence gets the step, and takes its subsections along. */
async function proposeMoves(
  advised: AdvisedFile,
  all: readonly WeighedSection[],
  generated: readonly Span[],
): Promise<Map<WeighedSection, CostStep>> {
  const moves = new Map<WeighedSection, CostStep>();
  let movedUpTo = 0;
  for (const section of all) {
    const isGenerated = generated.some(({ start, end }) => start < section.end && section.start < end);
    if (section.start < movedUpTo || isGenerated || !section.passages.length) continue;
    await advised.search.pacer.pause();
    const mayMove = !isStandingTitle(ruleTitleOf(advised)) && !all.every((it) => holds(section, it));
    const removal = isBlock(section) ? undefined : await proposeRemoval(advised, section);
    const step = removal ?? (mayMove && (await proposeHome(advised, section)));
    if (!step) continue;
    moves.set(section, step);
    movedUpTo = section.end;
  }
  return moves;
}

async function advise(advised: AdvisedFile, sections: readonly WeighedSection[]): Promise<Advice> {
  const generated = findGeneratedText(advised.file.document.source);
  const scope = generated.length || insists(ruleTitleOf(advised)) ? undefined : await proposeScope(advised, sections);
  if (scope) return { ...NO_ADVICE, forFile: [scope] };
  const moves = await proposeMoves(advised, sections, generated);
  const parts = partsOf(sections, advised.file.tokens);
  const denials = groupBy(await findDenials(advised), ({ passage }) => parts.find((part) => holds(part, passage)));
  const stepsOf = (section?: WeighedSection): CostStep[] =>
    [section && moves.get(section), denyStep(denials.get(section) ?? [])].filter((step) => step !== undefined);
  return { forFile: stepsOf(), forSections: new Map(sections.map((it) => [it, stepsOf(it)])) };
}

export const costAdvisor = (input: ClaudeAdviceInput): CostAdvisor => ({
  async advise(file: ClaudeInstruction, sections, reads) {
    const advised = await examine(input, file, reads);
    return advised ? advise(advised, sections) : NO_ADVICE;
  },
});
