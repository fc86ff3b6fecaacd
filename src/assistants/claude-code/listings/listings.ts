// All that one conversation is told of skills, commands, subagents and the output style.
import { flatMapAsync } from '../../../base/collections';
import type { Viewpoint } from '../../../model/stack';
import type { ClaudeLaunch } from '../launch';
import type { ListingCause } from './causes';
import {
  heldBack,
  isUnlisted,
  type Line,
  type Listing,
  ownDefinitionsIn,
  type Unlisted,
  wholeText,
} from './definition';
import { findOutOfReach } from './out-of-reach';
import { loadOutputStyle } from './output-style';
import { ignoredOverrides } from './plugins/ignored-overrides';
import { pluginInstructions } from './plugins/parts';
import type { Plugin } from './plugins/plugin';
import { enabledPlugins, loadPlugins } from './plugins/plugins';
import { skillsAtLaunch } from './skills-at-launch';
import { skillsOnRead } from './skills-on-read';
import { mayUse, subagentLine } from './subagent-line';
import { findUnknownPreloads, preloadNamed } from './subagent-mistakes';
import { findMainAgent, findSubagents, type MainAgent, type Subagent, subagentFiles } from './subagents';
import { subagentDenial } from './switches';
import { placeOfKey } from './words';

export interface Listings {
  readonly atLaunch: Listing;
  readonly onRead: Listing;
  /** The body of the subagent whose conversation this is. */
  readonly prompt?: Line;
}

/** Skills are listed only to whoever has the tool to use them. */
export function skillsFor(reader: Subagent | undefined, skills: Listing): Listing {
  if (!reader || mayUse(reader, 'Skill')) return skills;
  return heldBack(skills, { kind: 'no-tool', agent: reader.name, tool: 'Skill' });
}

async function subagentsFor(launch: ClaudeLaunch, reader: Subagent | undefined, main?: MainAgent): Promise<Listing> {
  const lines: Line[] = [];
  const unlisted = (await subagentFiles(launch)).filter(isUnlisted);
  for (const subagent of await findSubagents(launch)) {
    const { name, definition } = subagent;
    if (!definition) continue;
    const lacksTool = reader && !mayUse(reader, 'Agent', name);
    const cause: ListingCause | undefined = lacksTool
      ? { kind: 'no-tool', agent: reader.name, tool: 'Agent' }
      : subagentDenial(launch, name);
    if (cause) unlisted.push({ ...definition, cause });
    else lines.push({ definition, text: subagentLine(launch, subagent, definition), reason: { kind: 'always' } });
  }
  if (main && !main.subagent) {
    const { name, place, scope } = main;
    unlisted.push({ kind: 'agent', name, path: place.path, scope, cause: { kind: 'no-such-definition', place } });
  }
  return { lines, unlisted };
}

async function preloadedSkills(launch: ClaudeLaunch, subagent: Subagent): Promise<Listing> {
  const { skills = [], definition: owner } = subagent;
  if (!owner) return { lines: [], unlisted: [] };
  const listed = ownDefinitionsIn(await skillsAtLaunch(launch));
  const preloaded = [...new Set(skills.flatMap((name) => preloadNamed(listed, name, owner) ?? []))];
  const unknown = await findUnknownPreloads(launch, subagent);
  const cause = { kind: 'no-such-preload', place: placeOfKey(owner, 'skills') } as const;
  return {
    lines: preloaded.map((definition) => wholeText(definition, { kind: 'preloaded' })),
    unlisted: unknown.map((name) => ({ kind: 'skill', name, path: `<skill ${name}>`, scope: owner.scope, cause })),
  };
}

export function pluginRow(plugin: Plugin, cause: ListingCause): Unlisted {
  const { id, folder, manifest, scope } = plugin;
  return { kind: 'setting', name: id, path: manifest?.path ?? folder, scope, plugin, cause };
}

/** The plugin if it does not load, or else its other copies. */
export function unlistedCopies(plugin: Plugin): Unlisted[] {
  if (plugin.cause) return [pluginRow(plugin, plugin.cause)];
  return (plugin.passedCopies ?? []).map(({ folder, cause }) =>
    pluginRow({ ...plugin, folder, manifest: undefined }, cause),
  );
}

/** The plugins that do not load, and what has no effect in those that do. */
async function unlistedOfPlugins(launch: ClaudeLaunch): Promise<Unlisted[]> {
  const failed = (await loadPlugins(launch)).flatMap(unlistedCopies);
  // A plugin that lies in the project has its CLAUDE.md read like any other folder's.
  const instructions = await flatMapAsync(await enabledPlugins(launch), (plugin) =>
    launch.disk.paths.contains(launch.folder, plugin.folder) ? [] : pluginInstructions(launch, plugin),
  );
  return [...failed, ...(await ignoredOverrides(launch)), ...instructions];
}

const joined = (listings: readonly Listing[]): Listing => ({
  lines: listings.flatMap(({ lines }) => lines),
  unlisted: listings.flatMap(({ unlisted }) => unlisted),
});

export async function resolveListings(
  launch: ClaudeLaunch,
  file: string | undefined,
  viewpoint: Viewpoint,
): Promise<Listings> {
  const subagent =
    viewpoint.kind === 'agent' ? (await findSubagents(launch)).find(({ name }) => name === viewpoint.name) : undefined;
  const main = subagent ? undefined : await findMainAgent(launch);
  const reader = subagent ?? main?.subagent;
  const own = reader?.definition;
  const style = await loadOutputStyle(launch);
  return {
    prompt: own?.document.text ? wholeText(own, { kind: 'prompt', place: main?.place }) : undefined,
    atLaunch: joined([
      skillsFor(reader, await skillsAtLaunch(launch)),
      ...(subagent ? [await preloadedSkills(launch, subagent)] : []),
      await subagentsFor(launch, reader, main),
      subagent ? heldBack(style, { kind: 'agent-skips', agent: subagent.name }) : style,
      { lines: [], unlisted: [...(await unlistedOfPlugins(launch)), ...(await findOutOfReach(launch))] },
    ]),
    onRead: skillsFor(reader, await skillsOnRead(launch, file)),
  };
}
