// The manual's page of findings and the JSON schema of .memory-stack.json, made from the declarations.
import type { FindingKind, FixKind } from '../../model/finding';
import type { Feature } from '../feature';
import { allKinds } from './catalog';
import { DISMISSALS } from './policy/dismissals';
import { policyKeys, REMARK_KEY } from './policy/policy-keys';

const INTRODUCTION = `<!-- Written by \`npm run docs\` from the declarations of the checks. -->
# Findings

Memory Stack reports mistakes in memory files as you type, in [CI](ci.md), and [to Claude itself](ci.md#the-plugin). Each code below has its default grade, an explanation, and a list of its quick fixes. \`check --fix\` applies only the fixes marked **safe**, which have one right answer and lose nothing.

![Findings in a rule, in All Instructions and in the Problems panel](../media/screenshots/findings.png)

Change a grade in [\`.memory-stack.json\`](ci.md#configuration). To [dismiss a finding](ci.md#silencing-one-finding), the lightbulb offers:`;

const fixLine = ({ id, safe, summary }: FixKind): string => `- \`${id}\`${safe ? ', **safe**' : ''}: ${summary}`;

function section({ code, grade, summary, help, fixes }: FindingKind): string {
  const parts = [`## ${code}`, `**${summary}** (${grade})`, help];
  if (fixes.length) parts.push('Fixes:', fixes.map(fixLine).join('\n'));
  return parts.join('\n\n');
}

function findingsPage(features: readonly Feature[]): string {
  const parts = [INTRODUCTION, DISMISSALS.map(fixLine).join('\n'), ...allKinds(features).map(section)];
  return `${parts.join('\n\n')}\n`;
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
