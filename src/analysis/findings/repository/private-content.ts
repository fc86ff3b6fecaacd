import { isImportable } from '../../../assistants/claude-code/import-target';
import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import type { Paths } from '../../../base/paths';
import type { Mention } from '../../../formats/memory-document';
import { pathSpan } from '../../../formats/mentions';
import { sharingOf } from '../../../workspace/git/sharing';
import { keepOutOfGit } from '../../edits/keep-private';
import {
  type Check,
  firstLine,
  fix,
  loadingFiles,
  type Occurrence,
  type Readable,
  type Subject,
  where,
} from '../finding';
import { sharedSecrets } from './shared-secrets';

const KEY_FILE =
  /(^|\/)(\.env|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|\.?(credentials|secrets?)\.(json|ya?ml|toml|env)|\.claude\.json|\.codex\/auth\.json)$|\/(credentials|[\w.-]+\.env)$/;

/** Such as `@aws-sdk/credentials`. */
const PACKAGE_NAME = /^\w[\w-]*\/credentials$/;

const importsKeys = (paths: Paths, { flaw, path }: Mention): boolean =>
  !flaw && KEY_FILE.test(path) && !PACKAGE_NAME.test(path) && isImportable(paths, path);

/** Also where the file is absent: a key file is never in a fresh clone, and still loads on a developer's machine. */
function keyImports({ launch }: Subject, { source: { path }, document }: Readable): Occurrence[] {
  return document.mentions
    .filter((mention) => importsKeys(launch.disk.paths, mention))
    .map((mention) => ({
      ...where(path, document, mention.span),
      message: `Wherever this import loads, all of ${mention.path} goes to the model, keys included.`,
      fixes: () =>
        fix('name-without-import', 'Name the file without importing it', path, document.source, [
          { ...pathSpan(mention), text: `\`${mention.path}\`` },
        ]),
    }));
}

/** A link that does not load here counts too, for the same reason. */
async function linkToKeys({ launch }: Subject, { source, document }: ClaudeInstruction): Promise<Occurrence[]> {
  const { disk } = launch;
  const { paths } = disk;
  if (source.import && importsKeys(paths, source.import.mention)) return [];
  const { realPath } = await disk.locate(source.path);
  const isLink = !!source.linkPath || paths.name(realPath) !== paths.name(source.path);
  if (!document?.isWithheld && !(isLink && KEY_FILE.test(paths.withSlashes(realPath)))) return [];

  const place = source.import
    ? where(source.import.by.path, source.import.document, source.import.mention.span)
    : firstLine(source.linkPath ?? source.path);
  const message = `This leads to ${paths.name(realPath)}. Wherever it loads, all of that file goes to the model, keys included.`;
  return [{ ...place, severity: 'error', message }];
}

async function sharedLocalFile(
  { launch }: Subject,
  { source: { path }, document }: ClaudeInstruction,
): Promise<Occurrence[]> {
  const { paths } = launch.disk;
  if (!document || paths.name(path) !== CLAUDE_LOCAL_MD) return [];
  const place = firstLine(path, document.source);
  const sharing = await sharingOf(launch, path);
  if (sharing === 'tracked') {
    const message =
      'Git tracks this private file, so everyone gets it. Untrack it with `git rm --cached`, and ignore it.';
    return [{ ...place, message }];
  }
  if (sharing !== 'addable') return [];
  const fixes: Occurrence['fixes'] = async () => [
    {
      id: 'add-to-gitignore',
      title: 'Add it to .gitignore',
      changes: await keepOutOfGit(launch, path, paths.parent(path)),
    },
  ];
  return [{ ...place, message: 'Git does not ignore this private file, so it can be committed by accident.', fixes }];
}

export const privateContent: Check = {
  code: 'private-content',
  grade: 'warning',
  summary: 'Something private is shared, or goes to the model.',
  help: [
    'Warning for an import of `.env` or a key file, and for a CLAUDE.local.md that git tracks or would add.',
    'Error for a memory file that links to `~/.claude.json`, `.credentials.json` or another key file.',
    'Error for a secret, as found by [secretlint](https://github.com/secretlint/secretlint), in an instruction file, skill, command, subagent or note that git tracks or would add, whether or not it loads.',
    'A tracked file counts whatever `.gitignore` says.',
    'Blanks such as `xoxb-your-token`, and the login of a database on `localhost` or in a development container, are no secrets.',
    'The secret is never printed.',
  ].join(' '),
  fixes: [
    { id: 'name-without-import', safe: false, summary: 'Names the file without importing it.' },
    { id: 'add-to-gitignore', safe: true, summary: 'Adds the file to .gitignore.' },
  ],
  async find(subject) {
    const occurrences = loadingFiles(subject).flatMap((file) => keyImports(subject, file));
    for (const instruction of subject.instructions) {
      occurrences.push(...(await linkToKeys(subject, instruction)), ...(await sharedLocalFile(subject, instruction)));
    }
    return occurrences.concat(await sharedSecrets(subject));
  },
};
