import type { Instruction } from '../../../assistants/inventory';
import type { Disk } from '../../../workspace/disk';
import { sharingOf } from '../../../workspace/git/sharing';
import { keepOutOfGit } from '../../edits/keep-private';
import { type Check, type CheckInput, firstLine, type Marked, type Occurrence } from '../finding';
import { isLocalInstruction } from '../personal-files';
import { sharedSecrets } from './shared-secrets';

export const KEY_FILE =
  /(^|\/)(\.env|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|\.?(credentials|secrets?)\.(json|ya?ml|toml|env)|\.claude\.json|\.codex\/auth\.json)$|\/(credentials|[\w.-]+\.env)$/;

/** A link that does not load here counts too, since it may on another machine. `place` is where to report it. */
export async function findLinkToKeys(
  disk: Disk,
  { source, document }: Instruction,
  place: Marked,
): Promise<Occurrence[]> {
  const { paths } = disk;
  const { realPath } = await disk.locate(source.path);
  const isLink = !!source.linkPath || paths.name(realPath) !== paths.name(source.path);
  if (!document?.isWithheld && !(isLink && KEY_FILE.test(paths.withSlashes(realPath)))) return [];
  const message = `This leads to ${paths.name(realPath)}. Wherever it loads, all of that file goes to the model, keys included.`;
  return [{ ...place, severity: 'error', message }];
}

async function sharedLocalFile(
  { launch }: CheckInput,
  { source: { path }, document }: Instruction,
): Promise<Occurrence[]> {
  const { paths } = launch.disk;
  if (!document || !isLocalInstruction(launch, path)) return [];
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
  async find(input) {
    const occurrences: Occurrence[] = [];
    for (const instruction of input.instructions) {
      const { path, linkPath = path, import: imported } = instruction.source;
      if (!imported) occurrences.push(...(await findLinkToKeys(input.launch.disk, instruction, firstLine(linkPath))));
      occurrences.push(...(await sharedLocalFile(input, instruction)));
    }
    return occurrences.concat(await sharedSecrets(input));
  },
};
