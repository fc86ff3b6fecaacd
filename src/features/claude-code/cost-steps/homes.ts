// The steps that give a text another home. Each is proposed only if all who get the text can reach it there.
import { findLongText } from '../../../analysis/cost/evidence/long-text';
import { isDrawnTree } from '../../../analysis/cost/evidence/listings';
import { isKeptUpToDate, isOnlyWayToInstructions } from '../../../analysis/cost/evidence/orders';
import { findPersonalSetUp } from '../../../analysis/cost/evidence/personal';
import { findPlace } from '../../../analysis/cost/evidence/place';
import { findProcedure, type Occasional } from '../../../analysis/cost/evidence/procedure';
import { findReference } from '../../../analysis/cost/evidence/reference';
import { nameFor } from '../../../analysis/cost/evidence/titles';
import { isBlock } from '../../../analysis/cost/listed-blocks';
import type { Subject } from '../../../analysis/cost/evidence/subject';
import { tokensWithImports, type WeighedSection } from '../../../analysis/cost/weighed-sections';
import { spellForAll } from '../../../analysis/edits/spelling';
import { matcherOf, readableMatches } from '../../../analysis/matching-files';
import { passagesOf } from '../../../formats/passages';
import { anchored } from '../../../formats/pattern-flaws';
import { literalPattern } from '../../../formats/scope';
import { estimateTokens } from '../../../formats/tokens';
import type { CostStep } from '../../../model/cost';
import { isShared } from '../../../workspace/git/sharing';
import { findPagesFolder } from '../edits/pages-folder';
import type { AdvisedFile } from './advised-file';

/** A skill's line at launch, with a description of one sentence. */
const SKILL_LINE_TOKENS = 35;
/** A pointer to a page, without its title, path and occasion. */
const POINTER_TOKENS = 10;
/** A smaller saving is not worth a file, nor the risk that the text is missed. */
const LEAST_SAVING = 200;
/** A short list or description is often a few facts, chosen because they matter. */
const LEAST_SAVING_OF_A_PAGE = 250;
const LEAST_TOKENS_OF_A_HEAVY_FILE = 4000;
const MOST_NAMES_TO_TRY = 9;

/** A name whose file does not exist. None if git would keep that file from teammates who get the text today. */
async function findFreeName(
  advised: AdvisedFile,
  title: string,
  fileOf: (name: string) => string,
): Promise<{ name: string; path: string } | undefined> {
  const { inventory, file, taken } = advised;
  const { disk } = inventory.launch;
  for (let number = 1; number <= MOST_NAMES_TO_TRY; number++) {
    const name = number === 1 ? nameFor(title) : `${nameFor(title)}-${number}`;
    const path = disk.paths.resolve(file.source.folder, fileOf(name));
    const neighbours = (await disk.list(disk.paths.parent(path))) ?? [];
    // A teammate's file system may take `ARCHITECTURE.md` and `architecture.md` for one file.
    if (taken.has(path) || neighbours.some((it) => it.name.toLowerCase() === disk.paths.name(path).toLowerCase()))
      continue;
    if (advised.isShared && !(await isShared(inventory.launch, path))) return undefined;
    taken.add(path);
    return { name, path };
  }
  return undefined;
}

/** What a rule and a scoping have in common. */
export async function proposePatterns(
  { inventory, search, file, reads, others, otherReaders }: AdvisedFile,
  subject: Subject,
  saving: number,
): Promise<Omit<CostStep, 'kind'> | undefined> {
  if (saving < LEAST_SAVING || file.when === 'pattern' || file.source.scope === 'user') return undefined;
  if ((await otherReaders(file, '.claude/rules/')).length) return undefined;
  const base = file.source.folder;
  const place = findPlace(search, base, subject);
  if (!place) return undefined;
  const patterns = [
    await spellForAll(inventory.launch, anchored(`${literalPattern(place.folder)}**`), { search, base }),
  ];
  const loadsFor = (await readableMatches(search, base, matcherOf(search, base, patterns))).files.length;
  if (!loadsFor) return undefined;
  const alsoLose = others.map((name) => ` So does ${name}, until it is given one.`).join('');
  const loses = `Claude Code, until it reads a file in ${place.folder}.${alsoLose}`;
  return { saving, evidence: place.evidence, loses, patterns, loadsFor, spares: reads && reads.files - loadsFor };
}

async function proposeRule(advised: AdvisedFile, section: WeighedSection): Promise<CostStep | undefined> {
  const step = await proposePatterns(advised, section, tokensWithImports(section));
  const free = step && (await findFreeName(advised, section.title, (name) => `.claude/rules/${name}.md`));
  return step && free ? { kind: 'rule', ...step, name: free.name } : undefined;
}

/** A skill's line is paid at every launch, so text that loads on read has to cost more than that on average. */
async function proposeSkill(
  advised: AdvisedFile,
  section: WeighedSection,
  { evidence, when }: Occasional,
): Promise<CostStep | undefined> {
  const { reads, others } = advised;
  const tokens = tokensWithImports(section);
  if (others.length || tokens * (reads?.share ?? 1) - SKILL_LINE_TOKENS < LEAST_SAVING) return undefined;
  const free = await findFreeName(advised, section.title, (name) => `.claude/skills/${name}/SKILL.md`);
  const saving = reads ? tokens : tokens - SKILL_LINE_TOKENS;
  const loses = 'Claude Code, until it uses the skill.';
  return free && { kind: 'skill', saving, evidence, loses, name: free.name, when, spares: reads?.files };
}

async function findPage(advised: AdvisedFile, title: string, partOf?: string): Promise<string | undefined> {
  const shared = partOf && advised.sharedPages.get(partOf);
  if (shared) return shared;
  const folder = await findPagesFolder(advised.inventory.launch, advised.file.source);
  const free = await findFreeName(advised, partOf ?? title, (name) => `${folder}/${name}.md`);
  if (free && partOf) advised.sharedPages.set(partOf, free.path);
  return free?.path;
}

async function proposePage(
  advised: AdvisedFile,
  section: WeighedSection,
  { evidence, when, partOf }: Occasional,
): Promise<CostStep | undefined> {
  const { file, reads, others } = advised;
  const pointer =
    POINTER_TOKENS + estimateTokens(`${section.title} docs/${nameFor(partOf ?? section.title)}.md ${when}`);
  const saving = tokensWithImports(section) - pointer;
  // Text that loads on read is mostly needed where it loads. A drawn tree is the least missed, as the folders show the same.
  const isWorthIt = isDrawnTree(section.passages)
    ? saving >= LEAST_SAVING
    : saving * (reads?.share ?? 1) >= LEAST_SAVING_OF_A_PAGE;
  if (file.source.scope !== 'project' || !isWorthIt) return undefined;
  if (isKeptUpToDate(section.passages, passagesOf(file.document) ?? [])) return undefined;
  const path = await findPage(advised, section.title, partOf);
  const loses = `${['Claude Code', ...others].join(' and ')}, until the pointer is followed.`;
  return path ? { kind: 'docs', saving, evidence, loses, path, when, spares: reads?.files } : undefined;
}

function proposeLocal({ file, others, isShared }: AdvisedFile, section: WeighedSection): CostStep | undefined {
  const evidence = isShared && !others.length && file.when === 'launch' && findPersonalSetUp(section);
  // Its owner still gets the text at launch.
  return evidence ? { kind: 'local', saving: 0, evidence, loses: 'Everyone but you.' } : undefined;
}

/** Text that loads on read is already kept from other work, and a light file explains only what all work needs. */
function longTextIn({ file, reads }: AdvisedFile, section: WeighedSection): Occasional | undefined {
  if (reads || file.tokens < LEAST_TOKENS_OF_A_HEAVY_FILE) return undefined;
  const found = findLongText(section, tokensWithImports(section));
  return found && !isOnlyWayToInstructions(section.passages, passagesOf(file.document) ?? []) ? found : undefined;
}

/** Only a page leaves a pointer, which the text around a block needs. */
async function proposeForBlock(advised: AdvisedFile, block: WeighedSection): Promise<CostStep | undefined> {
  const reference = findReference(block) ?? longTextIn(advised, block);
  const step = reference && (await proposePage(advised, block, reference));
  return step && { ...step, evidence: `${step.evidence} The text around it stays.` };
}

export async function proposeHome(advised: AdvisedFile, section: WeighedSection): Promise<CostStep | undefined> {
  if (isBlock(section)) return proposeForBlock(advised, section);
  const procedure = findProcedure(section, section.text);
  const reference = procedure ?? findReference(section) ?? longTextIn(advised, section);
  return (
    proposeLocal(advised, section) ??
    (procedure && (await proposeSkill(advised, section, procedure))) ??
    (await proposeRule(advised, section)) ??
    (reference && (await proposePage(advised, section, reference)))
  );
}
