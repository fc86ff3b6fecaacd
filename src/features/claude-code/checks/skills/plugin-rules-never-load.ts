import { findNamedFiles } from '../../../../assistants/claude-code/listings/folders';
import { MANIFEST_PATH } from '../../../../assistants/claude-code/listings/plugins/manifest';
import { enabledPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { count } from '../../../../base/display';
import { PathNames } from '../../../../workspace/path-names';
import { TEXT } from '../../../../workspace/text-reader';
import { type Check, firstLine, type Occurrence, type Subject } from '../../../../analysis/findings/finding';

const ADVICE = 'A plugin cannot bring rules: make skills of them, or copy them to .claude/rules.';

const rulesIn = async ({ launch: { disk } }: Subject, plugin: string): Promise<number> =>
  (await findNamedFiles(disk, disk.paths.child(plugin, 'rules'))).length;

/** The plugins that are written in this project. */
async function ofOwnPlugins(subject: Subject): Promise<Occurrence[]> {
  const { launch, search } = subject;
  const { disk } = launch;
  const manifestFolders = search?.project.folders.filter(({ relative }) => /(^|\/)\.claude-plugin\/$/.test(relative));
  const occurrences: Occurrence[] = [];
  for (const plugin of manifestFolders?.map(({ path }) => disk.paths.parent(path)) ?? []) {
    const path = disk.paths.resolve(plugin, MANIFEST_PATH);
    const manifest = (await disk.read(path, TEXT)).value;
    const rules = manifest ? await rulesIn(subject, plugin) : 0;
    const folder = new PathNames(launch).path(disk.paths.child(plugin, 'rules'));
    const message = `Whoever installs this plugin does not get the ${count(rules, 'file')} in ${folder}/. ${ADVICE}`;
    if (rules) occurrences.push({ ...firstLine(path, manifest?.source), message });
  }
  return occurrences;
}

async function ofInstalledPlugins(subject: Subject): Promise<Occurrence[]> {
  const { launch } = subject;
  const occurrences: Occurrence[] = [];
  for (const { id, folder, scope, place } of await enabledPlugins(launch)) {
    const rules =
      scope === 'managed' || launch.disk.paths.contains(launch.folder, folder) ? 0 : await rulesIn(subject, folder);
    if (!rules) continue;
    const line = place.line - 1;
    const message = `Claude never gets the ${count(rules, 'file')} in the rules folder of ${id}. ${ADVICE}`;
    occurrences.push({
      path: place.path,
      start: { line, column: 0 },
      end: { line: line + 1, column: 0 },
      about: id,
      message,
    });
  }
  return occurrences;
}

export const pluginRulesNeverLoad: Check = {
  code: 'plugin-rules-never-load',
  grade: 'information',
  summary: 'A plugin has a `rules` folder, which Claude Code never reads.',
  help: 'A plugin brings skills, commands, subagents, hooks and output styles. Its `rules` and its CLAUDE.md never load. This is reported on the manifest of a plugin in the project, and on the setting that enables an installed one.',
  fixes: [],
  find: async (subject) => [...(await ofOwnPlugins(subject)), ...(await ofInstalledPlugins(subject))],
};
