// Why something is listed, or is not, in words.
import { figure, shortened } from '../../../base/display';
import { keyOf } from '../../../formats/verbatim-document';
import type { Explanation, Place } from '../../../model/stack';
import { kindNoun } from '../../../model/stack-words';
import type { PathNames } from '../../../workspace/path-names';
import type { Cause } from '../entries';
import { causeSentence, isMistake, shortCause } from '../words/causes';
import { misreadingsOf, type Phrases } from '../words/flaws';
import { lineAt } from '../words/places';
import type { Words, WordsFor } from './cause-words';
import type { ListingCause, OwnCause } from './causes';
import type { Candidate, Definition, Line, Unlisted } from './definition';
import { PLUGIN_WORDS } from './plugin-words';
import { ownDescriptionOf } from './skill-line';
import { ignoredToolsKey } from './subagent-mistakes';

const SHORT_LENGTH = 18;

const OWN_CAUSES: WordsFor<OwnCause> = {
  'on-request': {
    short: 'on request',
    sentence: (_cause, _names, { name }) => `disable-model-invocation: it runs only when you type /${name}`,
    isRoutine: true,
  },
  'invalid-front-matter': { short: 'invalid YAML', sentence: 'its front matter is invalid YAML' },
  'no-name': { short: 'no name', sentence: 'its front matter has no name' },
  'no-description': { short: 'no description', sentence: 'its front matter has no description' },
  'invalid-hooks': { short: 'invalid hooks', sentence: 'the hooks in its front matter are not a map of events' },
  'invalid-name': { short: 'invalid name', sentence: ({ rule }) => `Claude Code rejects its name: ${rule}` },
  shadowed: { short: 'name taken', sentence: ({ by }, names) => `${names.path(by)} has the same name, and wins` },
  'too-long': { short: 'too large', sentence: ({ bytes }) => `over ${figure(bytes)} bytes` },
  'other-assistant': {
    short: 'not for Claude',
    sentence: 'Claude Code reads .claude/skills, not .agents/skills',
    isRoutine: true,
  },
  'git-ignored': {
    short: 'git ignores it',
    sentence: ({ folder }, names) => `git ignores ${names.path(folder)}/, so Claude Code looks for no skills in it`,
    isRoutine: true,
  },
  'no-tool': {
    short: 'no such tool',
    sentence: ({ agent, tool }) => `${agent} has no ${tool} tool for it`,
    isRoutine: true,
  },
  'not-chosen': { short: 'not chosen', sentence: 'another output style is in use', isRoutine: true },
  'no-such-definition': {
    short: 'not found',
    sentence: ({ place }, names, named) =>
      `${names.path(place.path)} names it, but no ${kindNoun(named.kind)} has this name`,
  },
  'no-such-preload': {
    short: 'no such skill',
    sentence: ({ place }, names) => `${names.path(place.path)} preloads it, but no skill has this name`,
  },
  'folder-not-added': {
    short: 'access only',
    sentence: 'additionalDirectories gives access to its folder, but only --add-dir brings what is defined there',
  },
  'left-behind': {
    short: 'left behind',
    sentence: ({ usedFolder }, names) => `CLAUDE_CONFIG_DIR is set, so Claude Code looks in ${names.path(usedFolder)}/`,
    isRoutine: true,
  },
  'built-in-name': {
    short: 'built-in name',
    sentence: (_cause, _names, { name }) => `/${name} is built in, and a skill with paths: cannot take its name`,
  },
  'read-through-link': {
    short: 'linked path',
    sentence: 'listed when Claude reads this file by its real path, and not through the link to the launch folder',
    isRoutine: true,
  },
  ...PLUGIN_WORDS,
};

const isShared = (cause: ListingCause): cause is Cause => !Object.hasOwn(OWN_CAUSES, cause.kind);

export const isListingMistake = (cause: ListingCause): boolean =>
  isShared(cause) ? isMistake(cause) : !OWN_CAUSES[cause.kind].isRoutine;

function phrasesOfCause(unlisted: Unlisted, names: PathNames): Phrases {
  const { cause } = unlisted;
  if (isShared(cause)) return { short: shortCause(cause), sentence: causeSentence(cause, names) };
  const { short, sentence } = OWN_CAUSES[cause.kind] as Words<OwnCause>;
  return { short, sentence: typeof sentence === 'string' ? sentence : sentence(cause, names, unlisted) };
}

const placeIn = ({ path, document }: Candidate, offset = 0): Place => ({
  path,
  line: document && offset ? lineAt(document, offset) : 1,
});

export const placeOfKey = (candidate: Candidate, key: string): Place =>
  placeIn(candidate, candidate.document && keyOf(candidate.document, key)?.span.start);

function placeOfCause(unlisted: Unlisted): Place | undefined {
  const { cause, plugin, document } = unlisted;
  if ('place' in cause) return cause.place;
  if ('patterns' in cause) return placeOfKey(unlisted, 'paths');
  if (plugin?.folder === unlisted.path && cause.kind !== 'switched-off') return plugin.place;
  switch (cause.kind) {
    case 'switched-off':
      return cause.by.place ?? placeIn(unlisted);
    case 'dangling-link':
    case 'link-loop':
      return undefined;
    case 'on-request':
      return placeOfKey(unlisted, 'disable-model-invocation');
    default:
      return placeIn(unlisted, document?.frontMatter?.error?.start);
  }
}

export function explainCause(unlisted: Unlisted, names: PathNames): Explanation {
  const { cause, document } = unlisted;
  const { short, sentence } = phrasesOfCause(unlisted, names);
  const [misreading] = document ? misreadingsOf(document) : [];
  return {
    code: cause.kind,
    short,
    sentence: misreading ? `${sentence}; ${misreading.sentence}` : sentence,
    place: placeOfCause(unlisted),
  };
}

function originOf({ plugin, scope, area }: Definition): string {
  if (plugin) return `from the plugin ${[plugin.name, plugin.version].join(' ').trim()}`;
  if (area) return `from the added folder ${area}`;
  if (scope === 'managed') return 'from your organisation';
  return scope === 'user' ? 'yours, for every project' : 'from the project';
}

function phrasesOfReason({ definition, reason }: Line, names: PathNames): Phrases {
  const noun = `${definition.isBuiltIn ? 'built-in ' : ''}${kindNoun(definition.kind)}`;
  switch (reason.kind) {
    case 'always':
      return { short: noun, sentence: `${noun}, ${originOf(definition)}` };
    case 'nested':
      return { short: 'its folder', sentence: `skill: this file is under ${definition.area}/` };
    case 'matches':
      return {
        short: shortened(reason.pattern.text, SHORT_LENGTH),
        sentence: `skill: matches \`${reason.pattern.text}\``,
      };
    case 'over-budget':
      return {
        short: 'description lost',
        sentence: `${noun}, by name only: the listing has no room for its description`,
      };
    case 'name-only':
      return {
        short: 'name only',
        sentence: `${noun}, by name only: skillOverrides in ${names.path(reason.place.path)}`,
      };
    case 'preloaded':
      return { short: 'preloaded', sentence: `${noun}: the subagent starts with its whole text` };
    case 'chosen':
      return { short: 'output style', sentence: `the ${noun}, chosen in ${names.path(reason.place.path)}` };
    case 'prompt':
      return reason.place
        ? {
            short: 'main agent',
            sentence: `the system prompt, by the agent setting in ${names.path(reason.place.path)}`,
          }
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
  const reason = phrasesOfReason(line, names);
  const flaw = flawOf(line);
  return {
    code: line.reason.kind,
    short: (flaw ?? reason).short,
    sentence: flaw ? `${reason.sentence}; ${flaw.sentence}` : reason.sentence,
    place: placeOfReason(line),
  };
}
