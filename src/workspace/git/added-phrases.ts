import { groupBy } from '../../base/collections';
import { asInput } from './mainline';
import { ObjectReader } from './object-reader';
import { pathspecsFor } from './plumbing';
import type { Phrase } from './port';
import type { GitRunner } from './run';

/** `:<mode> <mode> <object> <object> <status>`, where the object of a side without the file is all zeros. */
const CHANGE = /^:\d+ \d+ (\w+) (?:0+|(\w+)) /;

interface Change {
  readonly commit: string;
  readonly name: string;
  readonly objectInHead: string;
  readonly objectThen?: string;
}

/** The files of `head` that were different in the phrases' commits, or not there yet. */
async function readChanges(git: GitRunner, head: string, phrases: readonly Phrase[]): Promise<Change[]> {
  const commits = new Set(phrases.map(({ commit }) => commit));
  const pathspecs = pathspecsFor(new Set(phrases.map(({ name }) => name)));
  // Backwards, since git heads each answer with the first commit of its line.
  const input = asInput([...commits].map((commit) => ({ newer: commit, older: head })));
  const records = await git.records(['diff-tree', '--stdin', '-r', '-z', '--diff-filter=DMT', ...pathspecs], input);
  const changes: Change[] = [];
  let commit = '';
  for (let at = 0; at < records.length; at++) {
    const record = records[at] ?? '';
    const [, objectInHead, objectThen] = CHANGE.exec(record) ?? [];
    if (objectInHead) changes.push({ commit, name: records[++at] ?? '', objectInHead, objectThen });
    else commit = record;
  }
  return changes;
}

const placeOf = ({ commit, name }: Pick<Phrase, 'commit' | 'name'>): string => `${commit} ${name}`;

export async function findAddedPhrases(git: GitRunner, head: string, phrases: readonly Phrase[]): Promise<Set<Phrase>> {
  const byPlace = groupBy(phrases, placeOf);
  const reader = new ObjectReader(git, '--batch');
  const textOf = async (object?: string): Promise<string> =>
    object ? new TextDecoder().decode((await reader.get(object)).bytes) : '';
  const added = new Set<Phrase>();
  try {
    for (const change of await readChanges(git, head, phrases)) {
      const asked = byPlace.get(placeOf(change));
      if (!asked) continue;
      const [now, then] = await Promise.all([textOf(change.objectInHead), textOf(change.objectThen)]);
      for (const phrase of asked) if (now.includes(phrase.text) && !then.includes(phrase.text)) added.add(phrase);
    }
    return added;
  } finally {
    reader.close();
  }
}
