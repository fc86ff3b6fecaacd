import { readMainline, type Step } from './mainline';
import type { History } from './port';
import { findRemovals, type Survey, takeSurvey } from './removals';
import type { GitRunner } from './run';
import { readVersions } from './versions';

/** Starting git is most of a question's cost, so the commits and what left in them are read once. */
export function readHistory(git: GitRunner): History {
  let steps: Promise<Step[]> | undefined;
  let survey: Promise<Survey> | undefined;
  const readSteps = (): Promise<Step[]> => (steps ??= readMainline(git));
  const readSurvey = (): Promise<Survey> => (survey ??= takeSurvey(git, readSteps()));
  return {
    removedFiles: async () => [...new Set((await readSurvey()).departures.map(({ name }) => name))],
    removals: async (names) => findRemovals(git, await readSurvey(), names),
    versions: async (name) => readVersions(git, await readSteps(), name),
  };
}
