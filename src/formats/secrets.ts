import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { blankBom, type Span } from '../base/text';
import { withinTimeLimit } from '../base/time-limit';

export interface Secret {
  readonly span: Span;
  /** Never the secret itself. */
  readonly kind: string;
}

// The first reads key files from disk; the second lets a comment in the text switch the check off.
const LEFT_OUT = /-(gcp|filter-comments)$/;
const config = {
  rules: rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

/** Undefined if the text could not be checked in time. */
export async function findSecrets(content: string): Promise<Secret[] | undefined> {
  // secretlint would drop a BOM, and shift every range.
  const source = { content: blankBom(content), filePath: 'memory.md', ext: '.md', contentType: 'text' } as const;
  const result = await withinTimeLimit(() =>
    lintSource({ source, options: { config, maskSecrets: true, noPhysicFilePath: true } }),
  );
  return result?.messages.map(({ range: [start, end], ruleId }) => ({
    span: { start, end },
    kind: ruleId.replace(/.*secretlint-rule-/, ''),
  }));
}
