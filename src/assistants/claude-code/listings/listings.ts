// All that one conversation is told of skills, commands, subagents and the output style.
import { memoize } from '../../../base/cache';
import type { Viewpoint } from '../../../model/stack';
import type { ClaudeLaunch } from '../launch';
import type { ListingCause } from './causes';
import { type Definition, heldBack, isUnlisted, joined, type Line, type Listing, type Unlisted } from './definition';
import { findOutOfReach } from './out-of-reach';
import { loadOutputStyle } from './output-style';
import { ignoredOverrides } from './plugins/ignored-overrides';
import { pluginInstructions } from './plugins/parts';
import type { Plugin } from './plugins/plugin';
import { enabledPlugins, loadPlugins } from './plugins/plugins';
import { preloadNamed } from './preloads';
import { skillsAtLaunch } from './skills-at-launch';
import { skillsOnRead } from './skills-on-read';
import { subagentFiles } from './subagent-files';
import { mayUse, subagentLine } from './subagent-line';
import { findUnknownPreloads } from './subagent-mistakes';
import { findMainAgent, findSubagents, type MainAgent, type Subagent } from './subagents';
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

function unknownPreloadRow(owner: Definition, name: string): Unlisted {
  const cause = { kind: 'no-such-preload', place: placeOfKey(owner, 'skills') } as const;
  return { kind: 'skill', name, path: `<skill ${name}>`, scope: owner.scope, cause };
}

async function preloadedSkills(launch: ClaudeLaunch, subagent: Subagent): Promise<Listing> {
  const { skills = [], definition: owner } = subagent;
  const { lines } = await skillsAtLaunch(launch);
  const listed = lines.map(({ definition }) => definition).filter(({ isBuiltIn }) => !isBuiltIn);
  const preloaded = [...new Set(skills.flatMap((name) => preloadNamed(listed, name, owner) ?? []))].map(
    (definition): Line => ({ definition, text: definition.document.text, reason: { kind: 'preloaded' } }),
  );
  const unknown = await findUnknownPreloads(launch, subagent);
  return { lines: preloaded, unlisted: owner ? unknown.map((name) => unknownPreloadRow(owner, name)) : [] };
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
async function unlistedOfPlugins(launch: ClaudeLaunch): Promise<Listing> {
  const failed = (await loadPlugins(launch)).flatMap(unlistedCopies);
  const overrides = await ignoredOverrides(launch);
  // A plugin that lies in the project has its CLAUDE.md read like any other folder's.
  const outside = (await enabledPlugins(launch)).filter(
    ({ folder }) => !launch.disk.paths.contains(launch.folder, folder),
  );
  const instructions = await Promise.all(outside.map((plugin) => pluginInstructions(launch, plugin)));
  return { lines: [], unlisted: [...failed, ...overrides, ...instructions.flat()] };
}

const outOfReach = memoize(async (launch: ClaudeLaunch): Promise<Listing> => {
  const { known, scoped } = await skillsAtLaunch(launch);
  return { lines: [], unlisted: await findOutOfReach(launch, [...known, ...scoped, ...(await subagentFiles(launch))]) };
});

async function listingsOfSubagent(launch: ClaudeLaunch, subagent: Subagent): Promise<Listing[]> {
  return [
    await preloadedSkills(launch, subagent),
    await subagentsFor(launch, subagent),
    heldBack(await loadOutputStyle(launch), { kind: 'agent-skips', agent: subagent.name }),
  ];
}

function promptOf(reader: Subagent | undefined, main: MainAgent | undefined): Line | undefined {
  const definition = reader?.definition;
  if (!definition?.document.text) return undefined;
  return { definition, text: definition.document.text, reason: { kind: 'prompt', place: main?.place } };
}

export async function resolveListings(
  launch: ClaudeLaunch,
  file: string | undefined,
  viewpoint: Viewpoint,
): Promise<Listings> {
  const main = await findMainAgent(launch);
  const subagent =
    viewpoint.kind === 'agent' ? (await findSubagents(launch)).find(({ name }) => name === viewpoint.name) : undefined;
  const reader = subagent ?? main?.subagent;
  const others = subagent
    ? await listingsOfSubagent(launch, subagent)
    : [await subagentsFor(launch, reader, main), await loadOutputStyle(launch)];
  return {
    prompt: promptOf(reader, subagent ? undefined : main),
    atLaunch: joined([
      skillsFor(reader, await skillsAtLaunch(launch)),
      ...others,
      await unlistedOfPlugins(launch),
      await outOfReach(launch),
    ]),
    onRead: skillsFor(reader, await skillsOnRead(launch, file)),
  };
}
