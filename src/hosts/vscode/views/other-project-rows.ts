import { age, count } from '../../../base/display';
import type { OtherNoteEntry, OtherProject } from '../../../service/claude-code/notes';
import type { At } from '../../../service/context';
import { openAt } from '../opening';
import type { Services } from '../services';
import type { Session } from '../session';
import { fitted } from './fit';
import type { Row } from './row-tree';

function noteRow(session: Session, { path, relative, description, projects }: OtherNoteEntry): Row {
  const isRepeated = projects > 1;
  return {
    key: path,
    ...fitted(relative.slice(0, -'.md'.length), isRepeated ? `in ${projects} projects` : ''),
    tooltip: [relative, description, isRepeated && `${projects} projects have this note.`].filter(Boolean).join('\n'),
    icon: 'note',
    command: openAt(session.uriOf(path)),
    tags: isRepeated ? ['repeatedNote'] : [],
    subject: { note: path },
  };
}

function projectRow({ server, session }: Services, at: At, project: OtherProject): Row {
  const { folder, shownName, isGone, files, modified } = project;
  const fate = isGone && 'That folder is gone. Recover Memory copies its notes here.';
  return {
    key: folder,
    ...fitted(shownName, isGone ? 'folder gone' : count(files, 'file')),
    tooltip: [shownName, fate, `${count(files, 'file')}, changed ${age(modified)}`, folder].filter(Boolean).join('\n'),
    icon: isGone ? 'warning' : 'folder',
    tone: isGone ? 'warning' : undefined,
    children: async () =>
      (await server.ask('notes/ofOtherProject', { ...at, folder })).map((it) => noteRow(session, it)),
  };
}

export function otherProjectsRows(services: Services, at: At, projects: readonly OtherProject[]): Row[] {
  if (!projects.length) return [];
  const gone = projects.filter(({ isGone }) => isGone).length;
  return [
    {
      label: 'Other projects',
      description: `${projects.length}${gone ? `, ${gone} gone` : ''}`,
      tooltip: 'The auto memory of your other projects. Claude does not get it here.',
      icon: 'folder-library',
      children: projects.map((project) => projectRow(services, at, project)),
    },
  ];
}

/** For a project without notes. */
export function recoverRows(projects: readonly OtherProject[]): Row[] {
  const candidates = projects.filter(({ mayBeThisOne }) => mayBeThisOne).map(({ shownName }) => shownName);
  if (!candidates.length) return [];
  return [
    {
      label: 'Recover Memory…',
      description: count(candidates.length, 'folder'),
      tooltip: ['If this project had another path, its notes may be under:', ...candidates].join('\n'),
      icon: 'history',
      command: { title: 'Recover Memory', command: 'memoryStack.recoverMemory' },
    },
  ];
}
