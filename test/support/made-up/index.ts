import { Roster } from '../../../src/assistants/roster';
import { ASSISTANTS } from '../../../src/features/assistants';
import { Service } from '../../../src/service/service';
import { APP, machine } from '../machine';
import { quill, QUILL_LAYOUT } from './assistant';

/** The product's list, with the one line that a new assistant needs. */
export const WITH_QUILL = new Roster([
  ...ASSISTANTS.known,
  {
    id: 'quill',
    name: 'Quill',
    layout: QUILL_LAYOUT,
    isInUse: ({ disk, folder }) => disk.exists(disk.paths.child(folder, 'QUILL.md')),
    load: async () => quill,
    loadFeature: async () => ({ assistant: quill }),
  },
]);

/** An in-memory machine, and a way to put questions about Quill to a new service on it. */
export function askingQuill(files) {
  const system = machine(files);
  const ask = (question, params = {}) =>
    new Service({ machine: system, assistants: WITH_QUILL }).ask(question, {
      launchFolder: APP,
      assistant: 'quill',
      ...params,
    });
  return { ...system, ask };
}
