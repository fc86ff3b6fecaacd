// Other projects' auto memory, for the questions that look at it.
import type { Gathered } from '../../analysis/search/searchable';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { loadStore, type MemoryStore } from '../../assistants/claude-code/memory/store';
import { mapAsync } from '../../base/collections';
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
  return mapAsync([own, ...(await listOtherProjects(context, launch))], async ({ folder, shownName }) => {
    await context.pacer.pause();
    return { ...(await loadStore(launch.disk, folder)), shownName };
  });
}

export async function gatherNotes(context: Context, at: At): Promise<Gathered[]> {
  const launch = await claudeAt(context, at);
  return mapAsync(await listOtherProjects(context, launch), (project) => otherProjectTexts(launch, project));
}
