import type { GitEntry, GitSettings, IndexEntry } from './port';
import type { GitRunner } from './run';

const KINDS: Readonly<Record<string, GitEntry['kind']>> = { 120000: 'link', 160000: 'submodule' };

/** Splits `<fields>\t<name>`. */
function fieldsOf(record: string): { fields: string[]; name: string } {
  const tab = record.indexOf('\t');
  return { fields: record.slice(0, tab).split(' '), name: record.slice(tab + 1) };
}

export async function readIndex(git: GitRunner): Promise<IndexEntry[]> {
  const records = await git.records(['ls-files', '-z', '--stage', '-t']);
  return records.map(fieldsOf).map(({ fields: [tag, mode = '', object = ''], name }) => ({
    name,
    kind: KINDS[mode] ?? 'file',
    object,
    skipped: tag === 'S',
  }));
}

export async function readSettings(git: GitRunner): Promise<GitSettings> {
  const [excludesFile, origins] = await Promise.all([
    git.text(['config', '-z', '--path', '--get', 'core.excludesFile']),
    git.records(['config', '-z', '--list', '--name-only', '--show-origin']),
  ]);
  const files = origins.filter((record) => record.startsWith('file:')).map((record) => record.slice('file:'.length));
  return { excludesFile: excludesFile ? excludesFile.slice(0, -1) : undefined, files: [...new Set(files)] };
}
