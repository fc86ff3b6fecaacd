import { contentOf, isLink } from '../../../analysis/edits/file-changes';
import { firstLine, type Fix, type Occurrence } from '../../../analysis/findings/finding';
import type { CodexEntry, Source } from '../../../assistants/codex/entries';
import type { Layer } from '../../../assistants/codex/layers';
import { OVERRIDE_MD } from '../../../assistants/codex/names';
import { Wording } from '../../../assistants/codex/wording';
import { uniqueBy } from '../../../base/collections';
import { withLineEnding } from '../../../base/text';
import { type CodexCheck, type InstructionFile, instructionFilesOf } from './check';
import { misplacedKeysIn } from './misplaced-keys';

const plain = (text = ''): string => withLineEnding(text, '\n').trim();

async function removalFix({ path, launch: { disk } }: InstructionFile, hider: Source): Promise<Fix[]> {
  const name = disk.paths.name(hider.path);
  if (await isLink(disk, hider.path)) return [];
  const changes = [{ path: hider.path, before: await contentOf(disk, hider.path) }];
  const intent = { loads: [{ path }], mayChange: [hider.path] };
  return [{ id: 'remove-empty-override', title: `Remove the empty ${name}`, changes, intent }];
}

/** AGENTS.md is meant to come before a fallback name, and an override that repeats the file loses nothing. */
function hiddenFile(hidden: InstructionFile): Occurrence[] {
  const { path, file, cause, launch } = hidden;
  const { paths } = launch.disk;
  if (cause?.kind !== 'hidden' || !cause.other.file) return [];
  const hider = cause.other;
  const hiderText = plain(hider.file?.source);
  if (hiderText.includes(plain(file.source))) return [];
  const place = firstLine(hider.path, hider.file?.source);
  const loss = `Codex does not read ${paths.name(path)}`;
  if (!hiderText) {
    const message = `${loss}: this file is empty, and still takes its place.`;
    return [{ ...place, message, fixes: () => removalFix(hidden, hider) }];
  }
  if (paths.name(hider.path) !== OVERRIDE_MD) return [];
  return [{ ...place, message: `${loss}: this override takes its place, and does not add to it.` }];
}

function distrustedFile({ path, file, cause }: InstructionFile): Occurrence[] {
  if (cause?.kind !== 'untrusted') return [];
  const message = 'Codex does not read this file: its configuration marks the project as untrusted.';
  return [{ ...firstLine(path, file.source), message }];
}

function unreadableFile({ path, file, cause, launch }: InstructionFile): Occurrence[] {
  if (cause?.kind !== 'outside-profile') return [];
  const message = `Codex does not get this file: ${new Wording(launch).cause(cause, 'instructions').sentence}.`;
  return [{ ...firstLine(path, file.source), message, decision: { key: cause.kind } }];
}

function unopenedFile({ path, scope, kind, cause }: CodexEntry): Occurrence[] {
  if (scope !== 'project' || kind !== 'instructions') return [];
  if (cause?.kind !== 'link-loop' && cause?.kind !== 'unreadable') return [];
  return [{ ...firstLine(path), message: "Codex cannot open this file, so it drops all the project's instructions." }];
}

function untrustedConfig({ path, toml }: Layer): Occurrence[] {
  if (toml && !toml.error && !Object.keys(toml.values).length) return [];
  const message = 'Codex ignores this file: the project is not trusted. Start Codex here, and choose to trust it.';
  return [{ ...firstLine(path, toml?.source), message }];
}

export const fileIgnored: CodexCheck = {
  code: 'codex-file-ignored',
  grade: 'warning',
  summary: 'Codex passes over a file or a setting that was written for it.',
  help: 'An `AGENTS.override.md` hides the AGENTS.md beside it, even when it is empty. A key at the end of a TOML file belongs to the last table, where Codex may not look for it. A `.codex/config.toml` counts only in a [trusted](codex.md#trust) project. A permission profile can hide files too.',
  fixes: [
    { id: 'remove-empty-override', safe: false, summary: 'Removes the empty file.' },
    { id: 'move-codex-key', safe: false, summary: 'Moves the key to where Codex reads it.' },
  ],
  find({ launch, launches }) {
    const files = launches.flatMap(instructionFilesOf);
    const once = (layers: readonly Layer[]): Layer[] => uniqueBy(layers, ({ path }) => path);
    return [
      ...files.flatMap(hiddenFile),
      ...files.flatMap(distrustedFile),
      ...instructionFilesOf(launch).flatMap(unreadableFile),
      ...launches.flatMap(({ outcomes }) => outcomes.flatMap(unopenedFile)),
      ...once(launches.flatMap(({ layers }) => layers)).flatMap(misplacedKeysIn),
      ...once(launches.flatMap(({ untrustedLayers }) => untrustedLayers)).flatMap(untrustedConfig),
    ];
  },
};
