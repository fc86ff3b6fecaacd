// What would make a text cheaper, and by how much.
import type { ClaudeInstruction } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { countMatches } from '../../base/allowance';
import { sum } from '../../base/collections';
import { offsetsOf } from '../../base/text';
import { typedPatterns } from '../../formats/pattern-flaws';
import { listOf } from '../../formats/scope';
import { estimateTokens } from '../../formats/tokens';
import type { CostStep } from '../../model/cost';
import { isMatch } from '../../workspace/patterns/gitignore-list';
import { patternsNamedIn } from './edits/extract';
import { filesOfInstruction, readableMatches, type ProjectSearch } from '../../analysis/matching-files';
import type { CostAdvisor, Reads } from '../../analysis/cost/advisor';
import type { CostedSection } from '../../analysis/cost/sections';

interface Surroundings {
  readonly launch: ClaudeLaunch;
  readonly search: ProjectSearch;
}

/** What a skill's line costs at launch, with a description of one sentence. */
const SKILL_LINE_TOKENS = 35;
/** Below this, a section that is no procedure is not worth a skill of its own. */
const LEAST_FOR_A_SKILL = 300;
const NUMBERED_STEP = /^ {0,3}\d+[.)] /gm;
const LEAST_STEPS = 3;
/** A text that names more places than this, or most of the project, is about all of it. */
const MOST_PATTERNS = 4;
const WIDEST_SHARE = 0.5;
/** A long text that names a folder once only mentions it. */
const MOST_TOKENS_PER_NAMING = 400;

const SCOPED = { evidence: 'It names these files.', loses: 'Claude Code, until it reads one of them.' };
const SKILL = {
  kind: 'skill',
  evidence: 'It is long, or has numbered steps.',
  loses: 'Claude Code, until it uses the skill.',
} as const;

const canBeChanged = ({ source, document }: ClaudeInstruction): boolean =>
  ['project', 'local', 'user'].includes(source.scope) && !!document && !document.isWithheld;

/** The folders and kinds of file that a text is about. One that names a single file, or `.claude`, mostly just points to it. */
async function findTopicPatterns({ launch, search }: Surroundings, base: string, text: string): Promise<string[]> {
  const named = await patternsNamedIn(launch, base, text);
  const found: string[] = [];
  for (const pattern of named.filter((it) => it.includes('*') && !it.includes('.claude/'))) {
    const { files } = await readableMatches(search, base, listOf(typedPatterns(pattern)));
    if (files.length) found.push(pattern);
    if (found.length > MOST_PATTERNS) return [];
  }
  return found;
}

async function proposeScope(
  around: Surroundings,
  file: ClaudeInstruction,
  text: string,
): Promise<Pick<CostStep, 'patterns' | 'loadsFor' | 'spares'> | undefined> {
  const { search } = around;
  const base = file.source.folder;
  const patterns = await findTopicPatterns(around, base, text);
  const namings = sum(patterns, (pattern) => offsetsOf(text, pattern.replace(/^\/|\/\*\*$/g, '')).length);
  if (!namings || estimateTokens(text) > namings * MOST_TOKENS_PER_NAMING) return undefined;
  const list = listOf(typedPatterns(patterns.join()));
  const loadsFor = (await readableMatches(search, base, list)).files.length;
  if (file.when === 'launch')
    return loadsFor <= search.project.fileCount * WIDEST_SHARE ? { patterns, loadsFor } : undefined;
  const today = (await filesOfInstruction(search, file)).files;
  const spares = today.filter((name) => !isMatch(list.decide(name))).length;
  return loadsFor <= today.length * WIDEST_SHARE ? { patterns, loadsFor, spares } : undefined;
}

/** A skill's line is paid at every launch, so text that loads on read has to cost more than that on average. */
function skillStep(tokens: number, reads?: Reads): CostStep | undefined {
  if (!reads) return tokens > SKILL_LINE_TOKENS ? { ...SKILL, saving: tokens - SKILL_LINE_TOKENS } : undefined;
  return tokens * reads.share > SKILL_LINE_TOKENS ? { ...SKILL, saving: tokens, spares: reads.files } : undefined;
}

/** A procedure belongs in a skill, and text about one place in a rule. */
async function sectionSteps(
  around: Surroundings,
  file: ClaudeInstruction,
  { text, tokens }: CostedSection,
  reads?: Reads,
): Promise<CostStep[]> {
  if (!canBeChanged(file)) return [];
  const scoping = await proposeScope(around, file, text);
  const rule: CostStep | undefined = scoping && { kind: 'rule', ...SCOPED, saving: tokens, ...scoping };
  const isProcedure = countMatches(text, NUMBERED_STEP, LEAST_STEPS) >= LEAST_STEPS;
  const skill = isProcedure || tokens >= LEAST_FOR_A_SKILL ? skillStep(tokens, reads) : undefined;
  return (isProcedure ? [skill, rule] : [rule, skill]).filter((step) => step !== undefined);
}

/** Only a rule without paths can be scoped where it stands. */
async function fileSteps(around: Surroundings, file: ClaudeInstruction): Promise<CostStep[]> {
  if (!canBeChanged(file) || file.source.kind !== 'rule' || file.when === 'pattern') return [];
  const scoping = await proposeScope(around, file, file.document?.text ?? '');
  return scoping ? [{ kind: 'scope', ...SCOPED, saving: file.tokens, ...scoping }] : [];
}

export const costAdvisor = (around: Surroundings): CostAdvisor => ({
  fileSteps: (file: ClaudeInstruction) => fileSteps(around, file),
  sectionSteps: (file: ClaudeInstruction, section, reads) => sectionSteps(around, file, section, reads),
});
