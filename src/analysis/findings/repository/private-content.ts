import { isImportable } from '../../../assistants/claude-code/import-target';
import { CLAUDE_LOCAL_MD } from '../../../assistants/claude-code/names';
import { getOrMake } from '../../../base/collections';
import type { MemoryDocument } from '../../../formats/memory-document';
import { pathSpan } from '../../../formats/mentions';
import { findSecrets, type Secret } from '../../../formats/secrets';
import { ignoreStatus, isShared } from '../../../workspace/git/ignore';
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

const KEY_FILE =
  /(^|\/)(\.env|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|\.?(credentials|secrets?)\.(json|ya?ml|toml|env)|\.claude\.json)$|\/(credentials|[\w.-]+\.env)$/;

const secrets = new WeakMap<MemoryDocument, Promise<Secret[] | undefined>>();

/** Also where the file is absent: a key file is never in a fresh clone, and still loads on a developer's machine. */
function keyImports({ launch }: Subject, { source: { path }, document }: Readable): Occurrence[] {
  const isPackage = (name: string): boolean => /^\w[\w-]*\/credentials$/.test(name);
  return document.mentions
    .filter(
      (it) => !it.flaw && KEY_FILE.test(it.path) && !isPackage(it.path) && isImportable(launch.disk.paths, it.path),
    )
    .map((mention) => ({
      ...where(path, document, mention.span),
      message: `Wherever this import loads, all of ${mention.path} goes to the model, keys included.`,
      fixes: () =>
        fix('name-without-import', 'Name the file without importing it', path, document.source, [
          { ...pathSpan(mention), text: `\`${mention.path}\`` },
        ]),
    }));
}

async function secretsIn(
  { launch, pacer }: Subject,
  { source: { path, scope }, document }: Readable,
): Promise<Occurrence[]> {
  const inProject = launch.disk.paths.contains(launch.git?.checkout ?? launch.folder, path);
  if (scope !== 'project' || !inProject) return [];
  await pacer.pause();
  const found = await getOrMake(secrets, document, () => findSecrets(document.source));
  if (found?.length === 0 || (await ignoreStatus(launch, path)).ignored) return [];
  if (!found)
    return [
      {
        ...firstLine(path),
        severity: 'information',
        message: 'Whether this file holds a secret could not be determined in time.',
      },
    ];
  return found.map(({ span, kind }) => ({
    ...where(path, document, span),
    severity: 'error',
    message: `This looks like a secret (${kind}), in a file that is shared with the project. Remove it and replace the key.`,
  }));
}

export const privateContent: Check = {
  code: 'private-content',
  grade: 'warning',
  summary: 'Something private is shared, or goes to the model.',
  help: 'Warning for an import of `.env` or a key file, and for a CLAUDE.local.md that git does not ignore; both have a fix. Error for a secret in a shared memory file, as found by [secretlint](https://github.com/secretlint/secretlint). The secret is never printed.',
  fixes: [
    { id: 'name-without-import', safe: false, summary: 'Names the file without importing it.' },
    { id: 'add-to-gitignore', safe: true, summary: 'Adds the file to .gitignore.' },
  ],
  find: async (subject) => {
    const { launch } = subject;
    const findings: Occurrence[] = [];
    for (const file of loadingFiles(subject))
      findings.push(...keyImports(subject, file), ...(await secretsIn(subject, file)));
    for (const {
      source: { path },
      document,
    } of subject.instructions) {
      if (!document || launch.disk.paths.name(path) !== CLAUDE_LOCAL_MD || !(await isShared(launch, path))) continue;
      findings.push({
        ...firstLine(path, document.source),
        message: 'Git does not ignore this private file, so it can be committed by accident.',
        fixes: async () => [
          {
            id: 'add-to-gitignore',
            title: 'Add it to .gitignore',
            changes: await keepOutOfGit(launch, path, launch.disk.paths.parent(path)),
          },
        ],
      });
    }
    return findings;
  },
};
