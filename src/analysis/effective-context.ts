import { printable, tokens } from '../base/display';
import { arrivingAt, contextOf, type Loaded, type Place, type Stack } from '../model/stack';
import { cutText, SCOPES, totals, viewpointName } from '../model/stack-words';
import { arrivalTitle, type Words } from '../model/words';
import type { PathNames } from '../workspace/path-names';

export interface ContextLine {
  readonly text: string;
  /** Where it came from. */
  readonly origin?: Place;
  /** For the heading of a part: the columns that name its source. */
  readonly link?: { readonly start: number; readonly end: number };
}

const RULE = '────';
const BLANK: ContextLine = { text: '' };

const ruled = (text: string): string => `${RULE} ${printable(text)} ${RULE}`;

function linesOfEntry(entry: Loaded, names: PathNames): ContextLine[] {
  const { path, isFile, why, lineOrigins = [], cut } = entry;
  const name = printable(names.path(path));
  const top = isFile ? { path, line: 1 } : why.place;
  const details = [SCOPES[entry.scope], tokens(entry.tokens), ...(entry.unsaved ? ['unsaved'] : [])].join(', ');
  const link = { start: RULE.length + 1, end: RULE.length + 1 + name.length };
  const body = entry.text.split(/\r?\n/).map((text, index) => {
    const line = lineOrigins[index];
    return { text: text.replaceAll('\r', ' '), origin: line ? { path, line } : top };
  });
  const cutNotice = cut ? [{ text: ruled(cutText(cut)) }] : [];
  return [{ text: ruled(`${name} (${details})`), origin: top, link }, BLANK, ...body, ...cutNotice, BLANK];
}

export function contextTitle(name: string, stack: Stack, names: PathNames): ContextLine[] {
  const outside = stack.fileIsOutside ? ' (outside the launch folder)' : '';
  const subject = stack.file ? ` when it works on ${names.path(stack.file)}${outside}` : '';
  const launch = `launched in ${names.absolute(stack.launchFolder)} (${viewpointName(stack.viewpoint)})`;
  return [{ text: printable(`What ${name} gets${subject}, ${launch}: ${totals(stack.loaded, stack.listed)}`) }, BLANK];
}

/** The text that the assistant gets, in order. Each line is traced to its file, if the stack has its origins. */
export function effectiveContext(stack: Stack, words: Words, names: PathNames): ContextLine[] {
  const context = contextOf(stack);
  const groups = (['launch', 'read'] as const).flatMap((when) => {
    const lines = arrivingAt(context, when).flatMap((entry) => linesOfEntry(entry, names));
    return lines.length ? [{ text: `════ ${arrivalTitle(when, words)} ════` }, BLANK, ...lines] : [];
  });
  const nothing = { text: printable(stack.failsToStart?.sentence ?? 'No memory loads here.') };
  const undetermined = stack.undetermined.map(({ path, why }) => ({
    text: ruled(`${names.path(path)}: ${why.sentence}`),
  }));
  return [...(context.length ? groups : [nothing]), ...undetermined];
}
