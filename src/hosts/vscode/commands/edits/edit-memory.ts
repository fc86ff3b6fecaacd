import { planClaudeFile } from '../../../analysis/edits/claude-files';
import { addToIndex } from '../../../analysis/edits/notes';
import { claudeFileOf, type ClaudeScope } from '../../../assistants/claude-code/main-files';
import { loadStores } from '../../../assistants/claude-code/memory/store';
import type { Plan } from '../../../model/plan';
import { SCOPES } from '../../../model/stack-words';
import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { iconOf } from '../views/source-rows';
import { type Choice, pick } from './prompts';

interface Editable {
  readonly path: string;
  /** How to make it, if it does not exist by the time that it is picked. */
  readonly create?: () => Promise<Plan>;
}

export const CLAUDE_FILES: Readonly<Record<ClaudeScope, { label: string; who: string }>> = {
  project: { label: 'Project memory', who: 'shared with the team' },
  local: { label: 'Local memory', who: 'yours, for this project' },
  user: { label: 'User memory', who: 'yours, for every project' },
};

export async function command({ session, projects, changes }: Services): Promise<void> {
  const launch = await session.launch();
  const { disk } = launch;
  const wording = wordingOf(launch);
  const shown = async (path: string): Promise<string> =>
    `${wording.path(path)}${(await disk.exists(path)) ? '' : ' (new)'}`;
  const choices: Choice<Editable>[] = [];
  for (const scope of ['project', 'local', 'user'] as const) {
    const path = await claudeFileOf(launch, scope);
    const { label, who } = CLAUDE_FILES[scope];
    choices.push({
      label,
      icon: 'book',
      description: `${await shown(path)} · ${who}`,
      value: { path, create: async () => planClaudeFile(await session.launch(), scope) },
    });
  }
  for (const { source, document } of (await projects.inventory(launch)).instructions) {
    const isListed =
      choices.some(({ value }) => value.path === source.path) || source.kind === 'index' || source.scope === 'managed';
    if (
      isListed ||
      (!document && (source.import || source.kind === 'setting' || (await disk.locate(source.path)).kind !== 'file'))
    )
      continue;
    choices.push({
      value: source,
      group: 'Rules and other instructions',
      icon: iconOf(source).icon,
      label: wording.name(source),
      description: SCOPES[source.scope],
    });
  }
  for (const store of await loadStores(launch)) {
    const group = store.agent ? `Memory of ${store.agent.name}` : 'Auto memory';
    const create = async (): Promise<Plan> => ({ title: 'Create MEMORY.md', ...(await addToIndex(disk, store, [])) });
    choices.push(
      {
        group,
        icon: 'sparkle',
        label: 'MEMORY.md',
        description: store.index ? 'the index' : 'the index (new)',
        value: { path: store.indexPath, create },
      },
      ...store.notes.map((note) => ({
        group,
        value: note,
        icon: 'note',
        label: note.relative,
        description: note.description,
      })),
    );
  }
  const { path, create } = await pick('Edit Memory', choices, 'Open a memory file, or create it');
  await session.live.refreshNow();
  if (create && !(await disk.exists(path))) await changes.apply(await create(), { quiet: true });
  await run(openAt(session.uriOf(launch, path)));
}
