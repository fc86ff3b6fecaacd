import type { Source } from '../../../assistants/claude-code/entries';
import { personalRuleFolders } from '../../../assistants/claude-code/folder-files';
import { type ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import { Refusal } from '../../../base/refusal';
import type { Span } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import { DOCUMENT } from '../../../formats/document-reader';
import { anchored } from '../../../formats/pattern-flaws';
import { literalPattern } from '../../../formats/scope';
import type { Draft } from '../../../model/plan';
import { isShared } from '../../../workspace/git/sharing';
import { create } from '../../../analysis/edits/file-changes';
import { keepOutOfGit } from '../../../analysis/edits/keep-private';
import { withoutEmptiedFile } from './emptied-file';
import { cutOut, type Route } from './moved-text';
import { type NewRule, rulePath, rulesFolderOf, ruleText } from './new-rule';
import { shortName } from '../../../analysis/edits/short-name';

const MOST_WORDS_TO_TRY = 200;

/** Patterns for the folders, files and file types that `text` names. */
export async function patternsNamedIn({ disk }: ClaudeLaunch, base: string, text: string): Promise<string[]> {
  const patterns = new Set<string>();
  const words = new Set(text.match(/(?<![@\w./*-])[\w.*][\w./*-]*[\w/*]/g));
  const likePaths = [...words].filter((word) => /[./]/.test(word) && !word.includes('..'));
  for (const word of likePaths.slice(0, MOST_WORDS_TO_TRY)) {
    const path = word.replace(/^\.\/|\/$/g, '');
    const { kind } = await disk.locate(disk.paths.resolve(base, path));
    if (/\*\.|\/\*/.test(path)) patterns.add(path);
    else if (kind === 'folder') patterns.add(anchored(`${literalPattern(path)}/**`));
    else if (kind === 'file') patterns.add(anchored(literalPattern(path)));
  }
  return [...patterns];
}

/** A new file for text that is extracted. */
export interface ExtractionTarget {
  readonly path: string;
  /** The whole file, given the text. */
  readonly wrap: (body: string) => string;
  /** For a skill, of which only a line loads until it is used. */
  readonly isListed?: boolean;
  readonly importOf?: Route['importOf'];
}

/** Moves the whole blocks that `selection` touches to a new file. Private text stays out of git. */
export async function planExtraction(
  launch: ClaudeLaunch,
  from: Source,
  selection: Span,
  to: ExtractionTarget,
): Promise<Draft> {
  const { disk } = launch;
  const document = (await disk.read(from.path, DOCUMENT)).value;
  if (!document) throw new Refusal(`${shortName(launch, from.path)} cannot be read.`);
  const route = { from: (await disk.locate(from.path)).realPath, to: (await disk.locate(to.path)).realPath };
  const { moved, rest, hasImports, widened, intentFor } = await cutOut(launch, document, selection, {
    ...route,
    importOf: to.importOf,
  });
  const created = await create(disk, to.path, to.wrap(moved));
  const isLocalFile = disk.paths.name(from.path) === CLAUDE_LOCAL_MD;
  const isPrivate = isLocalFile || !(await isShared(launch, route.from));
  const ignoring = isPrivate && from.scope !== 'user' ? await keepOutOfGit(launch, to.path, from.folder) : [];
  const text = to.isListed ? undefined : (await parseDocument({ source: `\n${moved}` })).text;
  const isEmptied = !(await parseDocument({ source: rest })).text;
  const draft: Draft = {
    title: `Extract to ${shortName(launch, to.path)}`,
    changes: [...ignoring, created, { path: from.path, before: document.source, after: rest }],
    remarks: [
      ...(widened ? ['The selection was widened, so that no code block, heading or link is cut in two.'] : []),
      ...(hasImports && !to.isListed
        ? ['Its imports load as before: Claude Code does not scope them with the rule.']
        : []),
      ...(isLocalFile && !launch.git
        ? ['The new file is not personal by its name: keep it out of what you share.']
        : []),
      ...(ignoring.length ? ['The new file is kept out of git, as its text was.'] : []),
    ],
    intent: {
      ...intentFor(from.path),
      loads: [
        { path: to.path, text, takenFrom: isLocalFile ? undefined : from.path, mayMatchNothing: from.scope === 'user' },
      ],
      mayChange: isEmptied ? [from.path] : [],
    },
  };
  return withoutEmptiedFile(launch, draft, from, to.path);
}

export const rulesFolderFor = (launch: ClaudeLaunch, { scope, folder }: Source): string =>
  scope === 'user' ? personalRuleFolders(launch).user : rulesFolderOf(launch, folder);

export const planExtract = (launch: ClaudeLaunch, from: Source, selection: Span, rule: NewRule): Promise<Draft> =>
  planExtraction(launch, from, selection, {
    path: rulePath(launch, rulesFolderFor(launch, from), rule),
    wrap: (body) => ruleText(rule.patterns, body),
  });
