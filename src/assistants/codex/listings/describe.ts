import { linesOf } from '../../../base/text';
import { estimateTokens } from '../../../formats/tokens';
import type { Entry, Listed, Place, Skipped } from '../../../model/stack';
import { kindNoun } from '../../../model/stack-words';
import { placeOf, statementOf } from '../layers';
import { isOurLimit } from '../reading';
import { type Wording, type Words, words } from '../wording';
import type { Definition, DefinitionCause } from './definition';

const REASONS = {
  skill: words('listed', 'Codex is told its name and path, and not its description'),
  agent: words('listed', 'Codex is told its name and description'),
};

const CAUSES = {
  'on-request': words(
    'on request',
    'with `allow_implicit_invocation: false` in its agents/openai.yaml, it is used only when you name it',
  ),
  'other-product': words('other product', 'the `products` in its agents/openai.yaml leave Codex out'),
  'list-full': words(
    'list is full',
    "the list of skills is full: it takes `max_context_tokens` under `[skills]`, or else 2% of the model's context",
  ),
};

const ROUTINE: readonly DefinitionCause['kind'][] = ['on-request', 'other-product', 'turned-off', 'same-name'];

export function causeWords(wording: Wording, kind: Definition['kind'], cause: DefinitionCause): Words {
  switch (cause.kind) {
    case 'invalid-definition':
      return words('dropped', `Codex drops this ${kindNoun(kind)}: ${cause.problem}`);
    case 'same-name':
      return words('same name', `${wording.path(cause.by)} has the same name, and wins`);
    case 'turned-off': {
      const place = placeOf(cause.by);
      const sentence = `\`${cause.by.keys.join('.')}\` in ${wording.path(place.path)} turns it off`;
      return { short: 'turned off', sentence, place };
    }
    case 'on-request':
    case 'other-product':
    case 'list-full':
      return CAUSES[cause.kind];
    case 'outside-profile':
    case 'denied':
      return wording.cause(cause);
    default:
      return wording.cause({ kind: cause.kind });
  }
}

/** Where its declaration or its mistake starts. */
export function offsetOf({ declaredBy, cause }: Definition): number {
  if (declaredBy) return statementOf(declaredBy)?.keySpan.start ?? 0;
  return (cause?.kind === 'invalid-definition' && cause.offset) || 0;
}

function placeOfDefinition(definition: Definition): Place {
  const { path, file, declaredBy } = definition;
  const [text, offset] = [declaredBy?.layer.toml ?? file, offsetOf(definition)];
  return { path, line: text && offset ? linesOf(text).positionAt(offset).line + 1 : 1 };
}

/** The rest of a configuration file is no part of the subagent that it declares, and may hold keys. */
const entryOf = ({ path, name, scope, kind, file }: Definition): Omit<Entry, 'why'> => ({
  path,
  name,
  scope,
  kind,
  isFile: !!file,
});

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
    why: { code: cause.kind, place, ...causeWords(wording, kind, cause) },
    isMistake: !ROUTINE.includes(cause.kind),
    isUndetermined: isOurLimit(cause.kind),
  };
}
