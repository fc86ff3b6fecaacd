import type { Paths } from '../../base/paths';
import type { Span } from '../../base/text';
import type { MemoryDocument, Mention } from '../../formats/memory-document';
import { pathSpan, writeImport } from '../../formats/mentions';
import type { Cause, ImportMistake } from './entries';
import { IMPORTABLE_EXTENSIONS } from './names';
import type { Configuration } from './settings/configuration';

interface Guess {
  readonly mistake: ImportMistake;
  /** What the author may have meant, as an absolute path or one relative to the importer. */
  readonly path: string;
  readonly span: Span;
  readonly before?: string;
  readonly after?: string;
}

const DOCUMENT_NAME = /\.(md|mdx|mdc|markdown|txt|rst|adoc)$/i;
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", '“': '”', '‘': '’', '<': '>' };

export function isImportable(paths: Paths, path: string): boolean {
  const extension = paths.extension(path);
  return !extension || IMPORTABLE_EXTENSIONS.has(extension);
}

/** `folder` is the real folder of the importing file. */
export function importTarget({ disk, home }: Configuration, folder: string, path: string): string {
  return path.startsWith('~/') ? disk.paths.resolve(home, `./${path.slice(2)}`) : disk.paths.resolve(folder, path);
}

function guessesFor({ source }: MemoryDocument, mention: Mention): Guess[] {
  const { start } = mention.span;
  const rest = /^.*/.exec(source.slice(start + 1, start + 300))?.[0] ?? '';
  const upTo = (path: string, extra = 0): Span => ({ start, end: start + 1 + path.length + extra });
  const bare = /^(?:\S*?\.[A-Za-z\d]+|[\w./-]*\w)(?=[^\w\s./-]|\.(?!\w)|\s|$)/.exec(rest)?.[0] ?? '';
  const spaced = (path: string): string => (/^\S/.test(rest.slice(path.length)) ? ' ' : '');
  if (mention.flaw === 'glued-before') {
    const quote = CLOSING_QUOTES[source[start - 1] ?? ''];
    if (quote && rest[bare.length] === quote) {
      return [
        {
          mistake: 'quotes',
          path: bare,
          span: { start: start - 1, end: upTo(bare, 1).end },
          after: spaced(bare + quote),
        },
      ];
    }
    return [{ mistake: 'punctuation', path: bare, span: upTo(bare), before: ' ', after: spaced(bare) }];
  }
  const closing = rest.indexOf(CLOSING_QUOTES[rest[0] ?? ''] ?? '\n', 1);
  if (closing > 0)
    return [
      {
        mistake: 'quotes',
        path: rest.slice(1, closing),
        span: upTo(rest.slice(0, closing + 1)),
        after: spaced(rest.slice(0, closing + 1)),
      },
    ];
  const withSpaces = [...rest.matchAll(/\.[A-Za-z\d]+\b/g)]
    .map((match) => rest.slice(0, match.index + match[0].length))
    .filter((path) => /^[^@\\]* [^@\\]*$/.test(path));
  const guesses: Guess[] = withSpaces
    .slice(0, 2)
    .map((path) => ({ mistake: 'space', path, span: upTo(path), after: spaced(path) }));
  if (bare.includes('\\'))
    guesses.push({ mistake: 'backslash', path: bare.replaceAll('\\', '/'), span: upTo(bare), after: spaced(bare) });
  else if (mention.flaw)
    guesses.push({ mistake: 'first-character', path: bare, span: upTo(bare), after: spaced(bare) });
  else if (bare !== mention.path)
    guesses.push({ mistake: 'punctuation', path: bare, span: upTo(bare), after: spaced(bare) });
  if (mention.path.includes('%20'))
    guesses.push({ mistake: 'space', path: mention.path.replaceAll('%20', ' '), span: pathSpan(mention) });
  return guesses;
}

/** Whether a mention that names no file was meant as an import. `@types/node`, `@team` and `@/components/Button.tsx` were not. */
async function looksLikeImport(
  configuration: Configuration,
  folder: string,
  { source }: MemoryDocument,
  mention: Mention,
): Promise<boolean> {
  const { disk } = configuration;
  const { path, span } = mention;
  if (mention.flaw || /[*<>{}$|]|^\.+$/.test(path)) return false;
  if (DOCUMENT_NAME.test(path) || /^(\.\.?|~)\//.test(path)) return true;
  if (!IMPORTABLE_EXTENSIONS.has(disk.paths.extension(path)) || path.startsWith('/')) return false;
  const standsAlone =
    /(^|\n)\uFEFF?$/.test(source.slice(Math.max(0, span.start - 2), span.start)) &&
    /^(\r?\n|$)/.test(source.slice(span.end, span.end + 2));
  return (
    standsAlone ||
    (path.includes('/') && (await disk.locate(disk.paths.resolve(folder, path.split('/')[0] ?? ''))).kind === 'folder')
  );
}

/** For a mention that imports nothing: the file that was meant and why it does not load, or undefined if it is only prose. */
export async function explainDeadMention(
  configuration: Configuration,
  importer: { readonly realFolder: string; readonly ownerFolder: string; readonly document: MemoryDocument },
  mention: Mention,
): Promise<{ path: string; cause: Cause } | undefined> {
  const { disk } = configuration;
  const { realFolder, ownerFolder, document } = importer;
  const guesses = guessesFor(document, mention).filter(({ path }) => path);
  const meantAsImport = await looksLikeImport(configuration, realFolder, document, mention);
  if (!mention.flaw && (meantAsImport || (disk.paths.extension(mention.path) && !mention.path.startsWith('/')))) {
    const fromOwner = disk.paths.resolve(ownerFolder, mention.path.replace(/^\/+/, ''));
    guesses.push({ mistake: 'base-folder', path: disk.paths.relative(realFolder, fromOwner), span: pathSpan(mention) });
  }
  for (const { mistake, path, span, before = '', after = '' } of guesses) {
    const target = importTarget(configuration, realFolder, path);
    if ((await disk.locate(target)).kind !== 'file') continue;
    if (!isImportable(disk.paths, target)) return { path: target, cause: { kind: 'file-type' } };
    return {
      path: target,
      cause: { kind: 'import-mistake', mistake, repair: { ...span, text: before + writeImport(path) + after } },
    };
  }
  const path = importTarget(configuration, realFolder, mention.path);
  const isFolder = !mention.flaw && (await disk.locate(path)).kind === 'folder';
  return meantAsImport || (isFolder && mention.path.endsWith('/'))
    ? { path, cause: { kind: isFolder ? 'folder' : 'missing' } }
    : undefined;
}
