// Other projects' auto memory, for the questions that look at it.
import type { Gathered } from '../../analysis/search/searchable';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { loadStore, type MemoryStore } from '../../assistants/claude-code/memory/store';
import { findOtherProjects, type OtherProject } from '../../features/claude-code/notes/other-projects';
import { otherProjectTexts } from '../../features/claude-code/search/note-texts';
import { PathNames } from '../../workspace/path-names';
import type { At, Context } from '../context';
import { claudeAt } from './launch';

type ProjectStore = MemoryStore & Pick<OtherProject, 'shownName'>;

/** On a disk of its own, or the server would go on to watch every project of the person. */
export function listOtherProjects({ engine, pacer }: Context, launch: ClaudeLaunch): Promise<OtherProject[]> {
  const unwatched = engine.over({});
  return findOtherProjects(unwatched, { ...launch, disk: unwatched.disk }, pacer);
}

/** This project's memory first. */
export async function loadAllProjects(context: Context, launch: ClaudeLaunch): Promise<ProjectStore[]> {
  const own = { folder: launch.autoMemory.folder, shownName: new PathNames(launch).absolute(launch.projectRoot) };
  const stores: ProjectStore[] = [];
  for (const { folder, shownName } of [own, ...(await listOtherProjects(context, launch))]) {
    await context.pacer.pause();
    stores.push({ ...(await loadStore(launch.disk, folder)), shownName });
  }
  return stores;
}

export async function gatherNotes(context: Context, at: At): Promise<Gathered[]> {
  const launch = await claudeAt(context, at);
  const gathered: Gathered[] = [];
  for (const project of await listOtherProjects(context, launch))
    gathered.push(await otherProjectTexts(launch, project));
  return gathered;
}
