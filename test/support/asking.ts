import { Service } from '../../src/service/service';
import { APP, machine } from './machine';

/** An in-memory machine, and a way to put questions to the service on it, launched in the project. */
export function asking(files, variables) {
  const system = machine(files, variables);
  const ask = (question, params = {}) =>
    new Service({ machine: system }).ask(question, { launchFolder: APP, ...params });
  return { ...system, ask };
}
