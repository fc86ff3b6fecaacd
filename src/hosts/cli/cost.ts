import { count, figure, printable } from '../../base/display';
import { usePhrase } from '../../model/conversation-use';
import {
  type Cost,
  costGroups,
  type Costs,
  costTotals,
  type CostStep,
  stepSaving,
  stepTitle,
  weightingName,
} from '../../model/cost';
import { asJson, ASSISTANT_IDS, type Command } from './command';

const OPTIONS = { assistant: { type: 'string' }, json: { type: 'boolean' } } as const;
const MOST_IN_TEXT = 10;
const MOST_IN_JSON = 100;
const FIGURE_WIDTH = 9;

const stepToJson = ({ kind, saving, loadsFor, spares, ...details }: CostStep): object => ({
  kind,
  savedTokens: saving,
  ...details,
  loadsForFiles: loadsFor,
  sparedFiles: spares,
});

const costToJson = (cost: Cost): object => ({
  path: cost.path,
  ...cost.section,
  when: cost.when,
  estimatedTokens: cost.tokens,
  importedTokens: cost.importedTokens || undefined,
  loadsForFiles: cost.loadsFor,
  averageTokens: cost.averageTokens && Math.round(cost.averageTokens),
  conversations: cost.use?.conversations,
  possibleConversations: cost.use?.possible,
  steps: cost.steps.map(stepToJson),
  subsections: cost.subsections?.length ? cost.subsections.map(costToJson) : undefined,
});

const toJson = ({
  launchTokens,
  readTokens,
  projectFiles,
  complete,
  weighting,
  unusedSkills,
  launch,
  read,
}: Costs): object => ({
  launchTokens,
  averageReadTokens: readTokens,
  projectFiles,
  complete,
  weighting,
  unusedSkills: unusedSkills.map(costToJson),
  files: [...launch.files, ...read.files].map(costToJson),
  sections: [...launch.sections, ...read.sections].map(costToJson),
});

const stepLines = (step: CostStep): string[] => [
  `${stepTitle(step)}: ${stepSaving(step)}`,
  `  Why: ${step.evidence}`,
  `  Who loses it: ${step.loses}`,
];

function linesOf({ name, section, tokens, importedTokens, loadsFor, use, steps, subsections = [] }: Cost): string[] {
  const place = section ? `${name}:${section.line}  ${section.title}` : name;
  const imports = importedTokens ? `  (and ~${figure(importedTokens)} that it imports)` : '';
  const facts = [
    ...(loadsFor === undefined ? [] : [`for ${count(loadsFor, 'file')}`]),
    ...(use ? [usePhrase(use)] : []),
  ];
  const reads = facts.map((fact) => `  (${fact})`).join('');
  return [
    `${`~${figure(tokens)}`.padStart(FIGURE_WIDTH)}  ${place}${imports}${reads}`,
    ...steps.flatMap(stepLines).map((line) => `${' '.repeat(FIGURE_WIDTH)}    ${line}`),
    ...subsections.flatMap(linesOf).map((line) => `${' '.repeat(FIGURE_WIDTH)}${line}`),
  ];
}

const toText = (costs: Costs): string =>
  [
    costTotals(costs),
    ...(costs.read.files.length ? [`What loads later is ${weightingName(costs)}.`] : []),
    ...(costs.complete ? [] : ['Part of the project could not be determined: see memory-stack check.']),
    ...costGroups(costs).flatMap((group) => ['', group.title, ...group.costs.flatMap(linesOf)]),
  ]
    .map(printable)
    .join('\n');

export const command: Command<typeof OPTIONS> = {
  usage: [
    `cost [--assistant ${ASSISTANT_IDS}] [--json]`,
    'The files and sections that cost most, at launch and on read, and a better home where there is evidence of one.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run({ service, at, options: { assistant, json } }) {
    const costs = await service.ask('cost/rank', { ...at, assistant, most: json ? MOST_IN_JSON : MOST_IN_TEXT });
    return { output: json ? asJson(toJson(costs)) : toText(costs) };
  },
};
