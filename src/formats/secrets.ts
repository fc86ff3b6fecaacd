import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { LIMITS } from '../base/limits';
import { blankBom, type Span } from '../base/text';
import { isStandIn } from './stand-ins';

export interface Secret {
  readonly span: Span;
  /** Never the secret itself. */
  readonly kind: string;
}

// The `gcp` rule reads key files from disk, and `filter-comments` lets a comment in the text switch the check off.
const LEFT_OUT = /-(gcp|filter-comments)$/;
const config = {
  rules: rules.filter(({ meta }) => !LEFT_OUT.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule })),
};

// secretlint's work grows with the square of what it reports, so it gets a long text a piece at a time.
const PIECE_LENGTH = 24_000;
const LONGEST_SECRET = 10_200;

/** Those that start in the piece at `offset`. */
async function secretsInPiece(text: string, offset: number): Promise<Secret[]> {
  // One character before it, since a key does not start in the middle of a word.
  const from = Math.max(0, offset - 1);
  const content = text.slice(from, offset + PIECE_LENGTH + LONGEST_SECRET);
  const { messages } = await lintSource({
    source: { content, filePath: 'memory.md', ext: '.md', contentType: 'text' },
    options: { config, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages
    .filter(({ range }) => !isStandIn(content.slice(...range)))
    .map(({ range: [start, end], ruleId }) => ({
      span: { start: from + start, end: from + end },
      kind: ruleId.replace(/.*secretlint-rule-/, ''),
    }))
    .filter(({ span }) => span.start >= offset && span.start < offset + PIECE_LENGTH);
}

/** It stops once it has `enough`: by default, as many as are ever reported for one file. */
export async function findSecrets(source: string, enough: number = LIMITS.findingsPerCode): Promise<Secret[]> {
  // secretlint would drop a BOM, and shift every range.
  const text = blankBom(source);
  const secrets: Secret[] = [];
  for (let offset = 0; offset < text.length && secrets.length < enough; offset += PIECE_LENGTH) {
    secrets.push(...(await secretsInPiece(text, offset)));
  }
  return secrets;
}
