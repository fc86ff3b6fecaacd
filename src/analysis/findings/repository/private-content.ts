import type { Instruction, InstructionSource } from '../../../assistants/inventory';
import { flatMapAsync } from '../../../base/collections';
import { findSecrets } from '../../../formats/secrets';
import { isStandIn } from '../../../formats/stand-ins';
import { holdsCredentials, KEY_FILE, SETTINGS_FILE } from '../../../workspace/credential-files';
import { sharingOf } from '../../../workspace/git/sharing';
import type { Site } from '../../../workspace/site';
import { keepOutOfGit } from '../../edits/keep-private';
import { type Check, type CheckInput, firstLine, type Fix, type Marked, type Occurrence } from '../finding';
import { isLocalInstruction } from '../personal-files';
import { instructionFiles } from './instruction-files';
import { sharedSecrets } from './shared-secrets';

/** A link that does not load here counts too, since it may on another machine. `place` is where to report it. */
async function findLinkToKeys(
  { disk, environment }: Site,
  { path, linkPath }: Pick<InstructionSource, 'path' | 'linkPath'>,
  place: Marked,
): Promise<Occurrence[]> {
  const { paths } = disk;
  const { realPath } = await disk.locate(path);
  const isLink = !!linkPath || paths.name(realPath) !== paths.name(path);
  const isKeyFile = isLink && KEY_FILE.test(paths.withSlashes(realPath));
  if (!isKeyFile && !(await holdsCredentials(disk, environment, realPath))) return [];
  const message = `This leads to ${paths.name(realPath)}. Wherever it loads, all of that file goes to the model, keys included.`;
  return [{ ...place, severity: 'error', message }];
}

const NAMED_KEY = /(?:token|secret|password|[_-]key|apikey|authorization)"\s*:\s*"(?:Bearer )?(?<value>[^"]+)"/gi;

/** Settings that load as instructions go to the model, however private they are. */
async function findKeysInSettings(
  { disk }: Site,
  { source, document }: Instruction,
  at: Marked,
): Promise<Occurrence[]> {
  const { realPath } = await disk.locate(source.path);
  if (!document || !SETTINGS_FILE.test(disk.paths.withSlashes(realPath))) return [];
  const hasNamedKey = [...document.source.matchAll(NAMED_KEY)].some(({ groups }) => !isStandIn(groups?.value ?? ''));
  if (!hasNamedKey && !(await findSecrets(document.source)).length) return [];
  const message = `${disk.paths.name(realPath)} holds a key. Wherever this loads, all of that file goes to the model.`;
  return [{ ...at, message }];
}

export const findKeys = async (site: Site, instruction: Instruction, place: Marked): Promise<Occurrence[]> => [
  ...(await findLinkToKeys(site, instruction.source, place)),
  ...(await findKeysInSettings(site, instruction, place)),
];

/** Skills, commands, subagents and the like. */
function otherLinksToKeys({ launch, instructions }: CheckInput, files: readonly string[]): Promise<Occurrence[]> {
  const known = new Set(instructions.flatMap(({ source }) => [source.path, source.linkPath]));
  return flatMapAsync(files, (path) => (known.has(path) ? [] : findLinkToKeys(launch, { path }, firstLine(path))));
}

async function sharedLocalFile(launch: Site, { source: { path }, document }: Instruction): Promise<Occurrence[]> {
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
  const fixes = async (): Promise<Fix[]> => {
    const changes = await keepOutOfGit(launch, [path], paths.parent(path));
    return [{ id: 'add-to-gitignore', title: 'Add it to .gitignore', changes }];
  };
  return [{ ...place, message: 'Git does not ignore this private file, so it can be committed by accident.', fixes }];
}

export const privateContent: Check = {
  code: 'private-content',
  grade: 'warning',
  summary: 'Something private is shared, or goes to the model.',
  help: [
    'It is a warning if a file imports `.env` or another file of keys, or if git tracks or would add a CLAUDE.local.md.',
    '',
    'It is an error if a memory file or skill links to a file of keys, such as `~/.claude.json`. It is also an error if [secretlint](https://github.com/secretlint/secretlint) finds a secret in one that git tracks or would add. Placeholders such as `xoxb-your-token` and logins on `localhost` do not count. The secret is never printed.',
  ].join('\n'),
  fixes: [
    { id: 'name-without-import', safe: false, summary: 'Names the file without importing it.' },
    { id: 'add-to-gitignore', safe: true, summary: 'Adds the file to .gitignore.' },
  ],
  async find(input) {
    const { launch, instructions } = input;
    const occurrences = await flatMapAsync(instructions, async (instruction) => {
      const { path, linkPath = path, import: imported } = instruction.source;
      const keys = imported ? [] : await findKeys(launch, instruction, firstLine(linkPath));
      return [...keys, ...(await sharedLocalFile(launch, instruction))];
    });
    const files = await instructionFiles(input);
    return occurrences.concat(await otherLinksToKeys(input, files), await sharedSecrets(input, files));
  },
};
