import { estimateTokens } from '../../../formats/tokens';
import { type Entry, type Listed, type Place, placeAt, type Skipped } from '../../../model/stack';
import { statementOf } from '../layers';
import { isOurLimit } from '../reading';
import { isMistake, type Wording } from '../wording';
import type { Definition, DefinitionCause } from './definition';

const REASONS = {
  skill: { short: 'listed', sentence: 'Codex is told its name and path, and not its description' },
  agent: { short: 'listed', sentence: 'Codex is told its name and description' },
};

/** Where its declaration or its mistake starts. */
export function offsetOf({ declaredBy, cause }: Definition): number {
  if (declaredBy) return statementOf(declaredBy)?.keySpan.start ?? 0;
  return (cause?.kind === 'invalid-definition' && cause.offset) || 0;
}

const placeOfDefinition = (definition: Definition): Place =>
  placeAt(definition.path, definition.declaredBy?.layer.toml ?? definition.file, offsetOf(definition));

/** The rest of a configuration file is no part of the subagent that it declares, and may hold keys. */
function entryOf({ path, name, scope, kind, file }: Definition): Omit<Entry, 'why'> {
  return { path, name, scope, kind, isFile: !!file };
}

export function describeListed(definition: Definition): Listed {
  const { kind, line = '', body = '' } = definition;
  return {
    ...entryOf(definition),
    kind,
    why: { code: 'listed', ...REASONS[kind], place: placeOfDefinition(definition) },
    when: 'launch',
    text: line,
    tokens: estimateTokens(line),
    bodyTokens: estimateTokens(body),
  };
}

export function describeUnlisted(wording: Wording, definition: Definition, cause: DefinitionCause): Skipped {
  const { kind, file, declaredBy } = definition;
  const place = (file ?? declaredBy) ? placeOfDefinition(definition) : undefined;
  return {
    ...entryOf(definition),
    why: { code: cause.kind, ...wording.cause(cause, kind, place) },
    isMistake: isMistake(cause),
    isUndetermined: isOurLimit(cause.kind),
  };
}
