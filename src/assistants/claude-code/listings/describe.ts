// Turns the listings into the plain entries of the model.
import { lineAt } from '../../../base/text';
import { tokensOf } from '../../../formats/document';
import { estimateTokens } from '../../../formats/tokens';
import type { Listed, Loaded, Skipped, When } from '../../../model/stack';
import { PathNames } from '../../../workspace/path-names';
import type { Line, Unlisted } from './definition';
import type { Listings } from './listings';
import { explainCause, explainLine, isListingMistake } from './words';

const NOT_A_FILE = ['dangling-link', 'link-loop', 'folder', 'special', 'missing', 'no-such-preload'];

const WHOLE_TEXTS: readonly Line['reason']['kind'][] = ['chosen', 'preloaded', 'prompt'];

const isWholeText = ({ reason }: Line): boolean => WHOLE_TEXTS.includes(reason.kind);

/** The source line of each line sent: the body's own lines for a whole text, or else the line of the description. */
function lineOriginsOf(line: Line, explainingLine: number): number[] {
  const { document } = line.definition;
  const first = lineAt(document, document.source.indexOf(document.text, document.bodyStart));
  return line.text.split('\n').map((_, index) => (isWholeText(line) ? first + index : explainingLine));
}

function describeLine(line: Line, when: When, names: PathNames, withOrigins: boolean): Listed {
  const { kind, name, path, scope, document, isBuiltIn } = line.definition;
  const why = explainLine(line, names);
  return {
    path,
    name,
    scope,
    kind,
    why,
    isFile: !isBuiltIn,
    unsaved: document.unsaved && path.endsWith('.md'),
    when,
    text: line.text,
    tokens: line.tokens ?? estimateTokens(line.text),
    bodyTokens: isWholeText(line) ? 0 : tokensOf(document),
    lineOrigins:
      withOrigins && !isBuiltIn ? lineOriginsOf(line, why.place?.path === path ? why.place.line : 1) : undefined,
  };
}

function describeUnlisted(unlisted: Unlisted, names: PathNames): Skipped {
  const { kind, name, path, scope, cause, plugin, document } = unlisted;
  const isPluginFolder = path === plugin?.folder;
  return {
    path,
    name,
    scope,
    kind,
    why: explainCause(unlisted, names),
    isFile: !NOT_A_FILE.includes(cause.kind) && !isPluginFolder,
    folder: plugin?.id === name ? plugin.folder : undefined,
    unsaved: document?.unsaved,
    isMistake: isListingMistake(cause),
    isUndetermined: cause.kind === 'undetermined',
  };
}

export function describeListings(
  { prompt, atLaunch, onRead }: Listings,
  names: PathNames,
  withOrigins = false,
): { prompt: Loaded[]; listed: Listed[]; unlisted: Skipped[] } {
  const listed = [
    ...atLaunch.lines.map((line) => describeLine(line, 'launch', names, withOrigins)),
    ...onRead.lines.map((line) => describeLine(line, 'read', names, withOrigins)),
  ];
  // A preloaded skill is there even for a subagent that gets no listing.
  const listedPaths = new Set(listed.map(({ path }) => path));
  const unlisted = [...atLaunch.unlisted, ...onRead.unlisted].filter(({ path }) => !listedPaths.has(path));
  return {
    prompt: prompt ? [{ ...describeLine(prompt, 'launch', names, withOrigins), kind: 'prompt' }] : [],
    listed,
    unlisted: unlisted.map((it) => describeUnlisted(it, names)),
  };
}
