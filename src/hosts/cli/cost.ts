import { count, figure, printable } from '../../base/display';
import { type Cost, costGroups, type Costs, costTotals, type CostStep, stepSaving, stepTitle } from '../../model/cost';
import { asJson, ASSISTANT_IDS, type Command } from './command';

const OPTIONS = { assistant: { type: 'string' }, json: { type: 'boolean' } } as const;
const MOST_IN_TEXT = 10;
const MOST_IN_JSON = 100;
const FIGURE_WIDTH = 9;

const stepToJson = ({ kind, saving, patterns, loadsFor, spares }: CostStep): object => ({
  kind,
  savedTokens: saving,
  patterns,
  loadsForFiles: loadsFor,
  sparedFiles: spares,
});

const costToJson = ({ path, section, when, tokens, loadsFor, weight, steps }: Cost): object => ({
  path,
  ...section,
  when,
  estimatedTokens: tokens,
  loadsForFiles: loadsFor,
  averageTokens: when === 'read' ? Math.round(weight) : undefined,
  steps: steps.map(stepToJson),
});

const toJson = ({ launchTokens, readTokens, projectFiles, complete, launch, read }: Costs): object => ({
  launchTokens,
  averageReadTokens: readTokens,
  projectFiles,
  complete,
  files: [...launch.files, ...read.files].map(costToJson),
  sections: [...launch.sections, ...read.sections].map(costToJson),
});

function linesOf({ name, section, tokens, loadsFor, steps: [step] }: Cost): string[] {
  const place = section ? `${name}:${section.line}  ${section.title}` : name;
  const reads = loadsFor === undefined ? '' : `  (for ${count(loadsFor, 'file')})`;
  return [
    `${`~${figure(tokens)}`.padStart(FIGURE_WIDTH)}  ${place}${reads}`,
    ...(step ? [`${' '.repeat(FIGURE_WIDTH)}    ${stepTitle(step)}: ${stepSaving(step)}`] : []),
  ];
}

const toText = (costs: Costs): string =>
  [
    costTotals(costs),
    ...(costs.complete ? [] : ['Part of the project could not be determined: see memory-stack check.']),
    ...costGroups(costs).flatMap((group) => ['', group.title, ...group.costs.flatMap(linesOf)]),
  ]
    .map(printable)
    .join('\n');

export const command: Command<typeof OPTIONS> = {
  usage: [
    `cost [--assistant ${ASSISTANT_IDS}] [--json]`,
    'The files and sections that cost most, at launch and on read, and how to make them cheaper.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run({ service, at, options: { assistant, json } }) {
    const costs = await service.ask('cost/rank', { ...at, assistant, most: json ? MOST_IN_JSON : MOST_IN_TEXT });
    return { output: json ? asJson(toJson(costs)) : toText(costs) };
  },
};
