import { firstLine, type Occurrence } from '../../../../analysis/findings/finding';
import { findNamedFiles } from '../../../../assistants/claude-code/listings/folders';
import { MANIFEST_PATH } from '../../../../assistants/claude-code/listings/plugins/manifest';
import { enabledPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { count } from '../../../../base/display';
import { PathNames } from '../../../../workspace/path-names';
import { TEXT } from '../../../../workspace/text-reader';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { atPlace } from '../plugins/at-place';
import { ownersOfManifests } from '../plugins/own-plugins';

const ADVICE = 'A plugin cannot bring rules: make skills of them, or copy them to .claude/rules.';

const rulesIn = async ({ launch: { disk } }: ClaudeInput, plugin: string): Promise<number> =>
  (await findNamedFiles(disk, disk.paths.child(plugin, 'rules'))).length;

/** The plugins that are written in this project. */
async function ofOwnPlugins(input: ClaudeInput): Promise<Occurrence[]> {
  const { launch } = input;
  const { disk } = launch;
  const occurrences: Occurrence[] = [];
  for (const plugin of ownersOfManifests(input)) {
    const path = disk.paths.resolve(plugin, MANIFEST_PATH);
    const manifest = (await disk.read(path, TEXT)).value;
    const rules = manifest ? await rulesIn(input, plugin) : 0;
    const folder = new PathNames(launch).path(disk.paths.child(plugin, 'rules'));
    const message = `Whoever installs this plugin does not get the ${count(rules, 'file')} in ${folder}/. ${ADVICE}`;
    if (rules) occurrences.push({ ...firstLine(path, manifest?.source), message });
  }
  return occurrences;
}

async function ofInstalledPlugins(input: ClaudeInput): Promise<Occurrence[]> {
  const { launch } = input;
  const occurrences: Occurrence[] = [];
  for (const { id, folder, scope, place } of await enabledPlugins(launch)) {
    const rules =
      scope === 'managed' || launch.disk.paths.contains(launch.folder, folder) ? 0 : await rulesIn(input, folder);
    if (!rules) continue;
    const message = `Claude never gets the ${count(rules, 'file')} in the rules folder of ${id}. ${ADVICE}`;
    occurrences.push({ ...atPlace(place, id), message });
  }
  return occurrences;
}

export const pluginRulesNeverLoad: ClaudeCheck = {
  code: 'plugin-rules-never-load',
  grade: 'information',
  summary: 'A plugin has a `rules` folder, which Claude Code never reads.',
  help: 'A plugin brings skills, commands, subagents, hooks and output styles. Its rules and its CLAUDE.md never load.',
  fixes: [],
  find: async (input) => [...(await ofOwnPlugins(input)), ...(await ofInstalledPlugins(input))],
};
