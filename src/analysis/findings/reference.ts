// The manual's page of findings and the JSON schema of .memory-stack.json, made from the declarations.
import type { FindingKind, FixKind } from '../../model/finding';
import type { Feature } from '../feature';
import { allKinds } from './catalog';
import { DISMISSALS } from './policy/dismissals';
import { policyKeys, REMARK_KEY } from './policy/policy-keys';

const INTRODUCTION = `<!-- Written by \`npm run docs\` from the declarations of the checks. -->
# Findings

Memory Stack reports mistakes in memory files as you type, in [CI](ci.md), and [to Claude itself](ci.md#the-plugin). A finding says what the assistant will do with the file, and has a quick fix where one is clear. \`check --fix\` applies only the fixes marked **safe**, which have one right answer and lose nothing.

![Findings in a rule, in All Instructions and in the Problems panel](../media/screenshots/findings.png)`;

const fixLine = ({ id, safe, summary }: FixKind): string => `- \`${id}\`${safe ? ', **safe**' : ''}: ${summary}`;

const tableRow = ({ code, grade, summary }: FindingKind): string =>
  `| [\`${code}\`](#${code}) | ${grade} | ${summary} |`;

function section({ code, grade, summary, help, fixes }: FindingKind): string {
  const parts = [`## ${code}`, `${summary} Default grade: ${grade}.`, help, fixes.map(fixLine).join('\n')];
  return parts.filter(Boolean).join('\n\n');
}

function findingsPage(features: readonly Feature[]): string {
  const kinds = allKinds(features);
  const table = ['| Code | Grade | Meaning |', '| --- | --- | --- |', ...kinds.map(tableRow)].join('\n');
  const dismissing = [
    '## Turning a code off, or re-grading it',
    'Grades are set in [`.memory-stack.json`](ci.md#configuration). For a finding that is to stay, the lightbulb also offers [these](ci.md#silencing-one-finding):',
    DISMISSALS.map(fixLine).join('\n'),
  ];
  return `${[INTRODUCTION, table, ...dismissing, ...kinds.map(section)].join('\n\n')}\n`;
}

function configurationSchema(features: readonly Feature[]): string {
  const properties = Object.entries(policyKeys(features)).map(([key, { type, description }]) => [
    key,
    { description, ...type.schema },
  ]);
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Memory Stack configuration',
    type: 'object',
    additionalProperties: false,
    patternProperties: { [REMARK_KEY.source]: {} },
    properties: Object.fromEntries(properties) as object,
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

/** From the root of the package. */
export const REFERENCE_FILES = {
  'docs/findings.md': findingsPage,
  'media/configuration.schema.json': configurationSchema,
};
