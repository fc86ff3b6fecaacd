import { firstLine, fix, type Fix, type Occurrence, where } from '../../../analysis/findings/finding';
import { claudeCode } from '../../../assistants/claude-code/assistant';
import { isAmongRules } from '../../../assistants/copilot/file-kinds';
import type { CopilotInstruction } from '../../../assistants/copilot/inventory';
import { findScopeMistake } from '../../../assistants/copilot/scope-mistakes';
import { type Instruction, loadingFiles, type Parsed } from '../../../assistants/inventory';
import { flatMapAsync } from '../../../base/collections';
import { count } from '../../../base/display';
import { findCommonPatterns } from '../common-patterns';
import { RuleReach, without } from '../rule-reach';
import type { CopilotCheck, CopilotInput } from './check';

const EXAMPLES = 2;

function examples(files: readonly string[]): string {
  const more = files.length > EXAMPLES ? ` and ${count(files.length - EXAMPLES, 'other file')}` : '';
  return files.slice(0, EXAMPLES).join(', ') + more;
}

async function fixesFor(reach: RuleReach, rule: Parsed, { file }: CopilotInstruction): Promise<Fix[]> {
  const { source, document } = rule;
  const found = await findCommonPatterns(reach, document, file.document && findScopeMistake(file.document, 'paths'));
  if (!found) return [];
  const { edits, patterns, widens } = found;
  return widens
    ? fix('widen-for-both', `Widen it for Claude Code too: ${patterns}`, source.path, document.source, edits)
    : fix('spell-for-both', `Write it for both: ${patterns}`, source.path, document.source, edits);
}

/** What the patterns alone do not show. */
function causeOf({ launch }: CopilotInput, { file }: CopilotInstruction, rule: Parsed): string | undefined {
  if (file.cause?.kind === 'wrong-name') return 'VS Code does not take a file of this name for a rule';
  if (file.cause?.kind === 'too-deep') return 'It lies too deep for VS Code';
  const mistake = file.document && findScopeMistake(file.document, 'paths');
  if (mistake) return `In VS Code, ${mistake.why}`;
  const flaw = rule.document.patterns.map((it) => launch.patterns.flawOf(it)).find(Boolean);
  return flaw && `In VS Code, ${flaw.why}`;
}

async function checkRule(
  input: CopilotInput,
  reach: RuleReach,
  rule: Instruction & Parsed,
  own: CopilotInstruction,
): Promise<Occurrence[]> {
  const inClaude = await reach.inClaude(rule.document);
  const inCopilot = own.file.document ? await reach.inCopilot(own.file.document) : [];
  if (!inClaude || !inCopilot) return [];
  const [missed, extra] = [without(inClaude, inCopilot), without(inCopilot, inClaude)];
  if (!missed.length && !extra.length) return [];
  const cause = causeOf(input, own, rule);
  const sentences = [
    missed.length && `Claude Code gets this rule for ${examples(missed)}, and Copilot does not`,
    extra.length && `Copilot gets this rule for ${examples(extra)}, and Claude Code does not`,
    cause ?? (extra.length && 'VS Code matches a pattern at any depth of the absolute path'),
  ];
  const { source, document } = rule;
  const pattern = document.patterns.find((it) => input.launch.patterns.flawOf(it)) ?? document.patterns[0];
  return [
    {
      ...(pattern ? where(source.path, document, pattern.span) : firstLine(source.path, document.source)),
      about: '',
      message: `${sentences.filter(Boolean).join('. ')}.`,
      supersedes: ['pattern-never-matches', 'pattern-matches-no-file'],
      fixes: () => (own.file.document ? fixesFor(reach, rule, own) : []),
    },
  ];
}

/** Those that a setting or a limit keeps out say nothing about the rule. */
const COMPARED_CAUSES = [undefined, 'no-match', 'no-patterns', 'wrong-name', 'too-deep'];

export const ruleDiffers: CopilotCheck = {
  code: 'rule-differs-in-copilot',
  grade: 'warning',
  summary: 'A rule covers other files in Copilot than in Claude Code.',
  help: 'Both read `.claude/rules`, and [match its `paths:` differently](copilot.md#patterns). The finding names files of the project on which they differ. There is no fix where no spelling suits both, as for a `!` that takes files out.',
  fixes: [
    {
      id: 'spell-for-both',
      safe: false,
      summary: 'Writes patterns that give both the files that Claude Code has now.',
    },
    {
      id: 'widen-for-both',
      safe: false,
      summary: 'If no such patterns exist, puts `**/` before each, as Copilot does.',
    },
  ],
  async find(input) {
    const { launch, search, instructions } = input;
    const compared = instructions.filter(({ file }) => COMPARED_CAUSES.includes(file.cause?.kind));
    if (!search || !compared.length) return [];
    const claude = await input.inventoryFor(claudeCode);
    const ownByPath = new Map(compared.map((it) => [it.source.path, it]));
    return flatMapAsync(loadingFiles(claude), (rule) => {
      const { path, linkPath = path, folder, scope } = rule.source;
      const own = ownByPath.get(linkPath);
      // A file that another one imports loads with that one, whatever its own patterns.
      const isRule = !rule.source.import && isAmongRules(launch.disk.paths.withSlashes(linkPath));
      if (!own || !isRule || scope !== 'project') return [];
      return checkRule(input, new RuleReach(search, claude.launch, folder), rule, own);
    });
  },
};
