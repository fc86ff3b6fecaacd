// Why something is listed, or is not, in words.
import { figure } from '../../../base/display';
import { keyOf } from '../../../formats/verbatim-document';
import { type Explanation, type Phrases, type Place, placeAt } from '../../../model/stack';
import { kindNoun } from '../../../model/stack-words';
import type { PathNames } from '../../../workspace/path-names';
import { mistake, phrasesFrom, routine, withFlaws, type WordsFor } from '../../cause-words';
import type { Cause } from '../entries';
import { misreadingsOf, shortPattern } from '../wording';
import { causePhrases, isMistake } from '../words/causes';
import type { ListingCause, OwnCause } from './causes';
import type { Candidate, Definition, Line, Unlisted } from './definition';
import { PLUGIN_WORDS } from './plugin-words';
import { ownDescriptionOf } from './skill-line';
import { ignoredToolsKey } from './subagent-mistakes';

const OWN_CAUSES: WordsFor<OwnCause & { readonly of: Candidate }> = {
  'on-request': routine('on request', ({ of }) => `disable-model-invocation: it runs only when you type /${of.name}`),
  'invalid-front-matter': mistake('invalid YAML', 'its front matter is invalid YAML'),
  'no-name': mistake('no name', 'its front matter has no name'),
  'no-description': mistake('no description', 'its front matter has no description'),
  'invalid-hooks': mistake('invalid hooks', 'the hooks in its front matter are not a map of events'),
  'invalid-name': mistake('invalid name', ({ rule }) => `Claude Code rejects its name: ${rule}`),
  shadowed: mistake('name taken', ({ by }, names) => `${names.path(by)} has the same name, and wins`),
  'too-long': mistake('too large', ({ bytes }) => `over ${figure(bytes)} bytes`),
  'other-assistant': routine('not for Claude', 'Claude Code reads .claude/skills, not .agents/skills'),
  'git-ignored': routine(
    'git ignores it',
    ({ folder }, names) => `git ignores ${names.path(folder)}/, so Claude Code looks for no skills in it`,
  ),
  'no-tool': routine('no such tool', ({ agent, tool }) => `${agent} has no ${tool} tool for it`),
  'not-chosen': routine('not chosen', 'another output style is in use'),
  'no-such-definition': mistake(
    'not found',
    ({ place, of }, names) => `${names.path(place.path)} names it, but no ${kindNoun(of.kind)} has this name`,
  ),
  'no-such-preload': mistake(
    'no such skill',
    ({ place }, names) => `${names.path(place.path)} preloads it, but no skill has this name`,
  ),
  'folder-not-added': mistake(
    'access only',
    'additionalDirectories gives access to its folder, but only --add-dir brings what is defined there',
  ),
  'left-behind': routine(
    'left behind',
    ({ usedFolder }, names) => `CLAUDE_CONFIG_DIR is set, so Claude Code looks in ${names.path(usedFolder)}/`,
  ),
  'built-in-name': mistake(
    'built-in name',
    ({ of }) => `/${of.name} is built in, and a skill with paths: cannot take its name`,
  ),
  'read-through-link': routine(
    'linked path',
    'listed when Claude reads this file by its real path, and not through the link to the launch folder',
  ),
  ...PLUGIN_WORDS,
};

const isShared = (cause: ListingCause): cause is Cause => !Object.hasOwn(OWN_CAUSES, cause.kind);

export const isListingMistake = (cause: ListingCause): boolean =>
  isShared(cause) ? isMistake(cause) : OWN_CAUSES[cause.kind].isMistake;

const placeIn = ({ path, document }: Candidate, offset?: number): Place => placeAt(path, document, offset);

export const placeOfKey = (candidate: Candidate, key: string): Place =>
  placeIn(candidate, candidate.document && keyOf(candidate.document, key)?.span.start);

function placeOfCause(unlisted: Unlisted): Place | undefined {
  const { cause, plugin, document } = unlisted;
  if ('place' in cause) return cause.place;
  if ('patterns' in cause) return placeOfKey(unlisted, 'paths');
  if (plugin?.folder === unlisted.path && cause.kind !== 'switched-off') return plugin.place;
  if (cause.kind === 'switched-off') return cause.by.place ?? placeIn(unlisted);
  if (cause.kind === 'on-request') return placeOfKey(unlisted, 'disable-model-invocation');
  if (cause.kind === 'dangling-link' || cause.kind === 'link-loop') return undefined;
  return placeIn(unlisted, document?.frontMatter?.error?.start);
}

export function explainCause(unlisted: Unlisted, names: PathNames): Explanation {
  const { cause, document } = unlisted;
  const phrases = isShared(cause)
    ? causePhrases(cause, names)
    : phrasesFrom(OWN_CAUSES, { ...cause, of: unlisted }, names);
  const { sentence } = withFlaws(phrases, document ? misreadingsOf(document) : []);
  return { code: cause.kind, short: phrases.short, sentence, place: placeOfCause(unlisted) };
}

function originOf({ plugin, scope, area }: Definition): string {
  if (plugin) return `from the plugin ${[plugin.name, plugin.version].join(' ').trim()}`;
  if (area) return `from the added folder ${area}`;
  if (scope === 'managed') return 'from your organisation';
  return scope === 'user' ? 'yours, for every project' : 'from the project';
}

function phrasesOfReason({ definition, reason }: Line, names: PathNames): Phrases {
  const noun = `${definition.isBuiltIn ? 'built-in ' : ''}${kindNoun(definition.kind)}`;
  const settings = 'place' in reason && reason.place && names.path(reason.place.path);
  switch (reason.kind) {
    case 'always':
      return { short: noun, sentence: `${noun}, ${originOf(definition)}` };
    case 'nested':
      return { short: 'its folder', sentence: `skill: this file is under ${definition.area}/` };
    case 'matches':
      return { short: shortPattern(reason.pattern), sentence: `skill: matches \`${reason.pattern.text}\`` };
    case 'over-budget':
      return {
        short: 'description lost',
        sentence: `${noun}, by name only: the listing has no room for its description`,
      };
    case 'name-only':
      return { short: 'name only', sentence: `${noun}, by name only: skillOverrides in ${settings}` };
    case 'preloaded':
      return { short: 'preloaded', sentence: `${noun}: the subagent starts with its whole text` };
    case 'chosen':
      return { short: 'output style', sentence: `the ${noun}, chosen in ${settings}` };
    case 'prompt':
      return settings
        ? { short: 'main agent', sentence: `the system prompt, by the agent setting in ${settings}` }
        : { short: 'own prompt', sentence: "the subagent's own prompt" };
  }
}

/** What is wrong with a file that is listed all the same. */
function flawOf({ definition, reason }: Line): Phrases | undefined {
  const { kind, document, isBuiltIn } = definition;
  const [misreading] = misreadingsOf(document);
  if (misreading) return misreading;
  if (document.frontMatter?.status === 'invalid')
    return { short: 'invalid YAML', sentence: 'its front matter is invalid YAML, so none of it counts' };
  if (kind === 'skill' && !isBuiltIn && !ownDescriptionOf(definition))
    return { short: 'no description', sentence: 'it has no description, so its first line stands in' };
  const toolsKey = ignoredToolsKey(definition);
  if (toolsKey) return { short: 'key ignored', sentence: `${toolsKey} has no effect: a subagent's key is tools` };
  const ignoresPaths = document.patterns.length > 0 && (reason.kind === 'always' || reason.kind === 'nested');
  return ignoresPaths
    ? { short: 'paths ignored', sentence: "its paths count only in a skill that is neither nested nor a plugin's" }
    : undefined;
}

function placeOfReason({ definition, reason }: Line): Place | undefined {
  if ('place' in reason) return reason.place ?? placeIn(definition, definition.document.bodyStart);
  if (definition.isBuiltIn) return undefined;
  if (reason.kind === 'matches') return placeIn(definition, reason.pattern.span.start);
  const error = definition.document.frontMatter?.error;
  return error ? placeIn(definition, error.start) : placeOfKey(definition, 'description');
}

export function explainLine(line: Line, names: PathNames): Explanation {
  const flaw = flawOf(line);
  return {
    code: line.reason.kind,
    ...withFlaws(phrasesOfReason(line, names), flaw ? [flaw] : []),
    place: placeOfReason(line),
  };
}
