import { findAddedPhrases } from './added-phrases';
import { asInput, readMainline, type Step } from './mainline';
import { ObjectReader } from './object-reader';
import type { History } from './port';
import { findRemovals, type Survey, takeSurvey } from './removals';
import type { GitRunner } from './run';

/** The text of one file's versions that is kept, in characters. */
const MAX_CHARACTERS = 16 * 1024 * 1024;

const OBJECT_IN_TREE = /(?<=^\d+ blob )\w+/gm;
const OBJECT_BEFORE_CHANGE = /(?<=^:\d+ \d+ )\w+/gm;

/** The texts that the file has had, from that of HEAD back. */
async function readVersions(git: GitRunner, steps: readonly Step[], name: string): Promise<string[]> {
  const [atHead, changes] = await Promise.all([
    git.text(['ls-tree', 'HEAD', '--', name]),
    git.text(['diff-tree', '--stdin', '-r', '--diff-filter=MD', '--', name], asInput(steps)),
  ]);
  const objects = [...(atHead.match(OBJECT_IN_TREE) ?? []), ...(changes.match(OBJECT_BEFORE_CHANGE) ?? [])];
  const reader = new ObjectReader(git, '--batch');
  const texts: string[] = [];
  let characters = 0;
  try {
    for (const object of new Set(objects)) {
      const { size, bytes } = await reader.get(object);
      if ((characters += size) > MAX_CHARACTERS) break;
      texts.push(new TextDecoder().decode(bytes));
    }
    return texts;
  } finally {
    reader.close();
  }
}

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
    added: async (phrases) => findAddedPhrases(git, (await readSteps())[0]?.newer ?? '', phrases),
  };
}
