import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { Refusal } from '../../../base/refusal';
import { applyEdits, BOM, lineEndingOf, withLineEnding } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import { writeFields } from '../../../formats/fields';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Draft } from '../../../model/plan';
import { shortName } from '../../../analysis/edits/short-name';

const DELIMITER = '---\n';

function withPaths({ source, frontMatter }: MemoryDocument, patterns: readonly string[]): string {
  const block = writeFields({ paths: patterns });
  const at = frontMatter?.span.start ?? Number(source.startsWith(BOM));
  const text = frontMatter ? block.slice(DELIMITER.length, -DELIMITER.length) : `${block}\n`;
  return applyEdits(source, [{ start: at, end: at, text: withLineEnding(text, lineEndingOf(source)) }]);
}

/** Gives `paths:` to a rule that has none. */
export async function planScopeRule(
  launch: ClaudeLaunch,
  rule: ClaudeInstruction,
  patterns: readonly string[],
): Promise<Draft> {
  const { source, document, when } = rule;
  const name = shortName(launch, source.path);
  if (!document || source.kind !== 'rule' || source.scope === 'managed' || when === 'pattern') {
    throw new Refusal(`${name} is not a rule of yours without paths.`);
  }
  const after = withPaths(document, patterns);
  const scoped = await parseDocument({ source: after });
  if (!scoped.patterns.length || scoped.text !== document.text) {
    throw new Refusal(`The front matter of ${name} has to be mended first: see its finding in Problems.`);
  }
  return {
    title: `Scope ${name}`,
    changes: [{ path: source.path, before: document.source, after }],
    reveal: { path: source.path, line: 2 },
    intent: { loads: [{ path: source.path, mayMatchNothing: source.scope === 'user' }] },
  };
}
