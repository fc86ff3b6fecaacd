import { parseJson } from '../../../formats/json';
import type { Row } from '../../../workspace/node/sqlite';
import type { AddOnKind } from './add-on';
import { notOnDisk, type Setup, textAt } from './homes';
import { type Condition, type Table, tableCollection } from './table-collection';

const FOLDER_KEY = 'CLAUDE_MEM_DATA_DIR';
const OBSERVATION_PROSE = ['title', 'subtitle', 'narrative', 'text'];
const OBSERVATION_LISTS = ['facts', 'concepts', 'files_read', 'files_modified'];
const SUMMARY_PARTS = ['request', 'investigated', 'learned', 'completed', 'next_steps', 'notes'];

async function databaseOf(setup: Setup): Promise<string> {
  const settings = await setup.settingsIn('~/.claude-mem/settings.json');
  const folder = setup.variable(FOLDER_KEY) || textAt(settings, FOLDER_KEY) || textAt(settings, 'env', FOLDER_KEY);
  return setup.path(folder || '~/.claude-mem', 'claude-mem.db');
}

/** It knows a project by its folder's name. A worktree has rows of its own, and reads its main checkout's too. */
function projectKeys({ launch: { disk, git, folder } }: Setup): string[] {
  const name = disk.paths.name(git?.main ?? folder);
  return git && git.main !== git.checkout ? [name, `${name}/${disk.paths.name(git.checkout)}`] : [name];
}

function inProjects(keys: readonly string[], columns: ReadonlySet<string>): Condition {
  const naming = ['project', 'merged_into_project'].filter((column) => columns.has(column));
  const placeholders = keys.map(() => '?').join(', ');
  return {
    sql: naming.map((column) => `${column} IN (${placeholders})`).join(' OR '),
    parameters: naming.flatMap(() => keys),
  };
}

const dayOf = (row: Row): string => new Date(Number(row.created_at_epoch)).toJSON()?.slice(0, 10) ?? '';

const section = (column: string, body: string): string => body && `${column.replace('_', ' ')}:\n${body}`;

function listIn(row: Row, column: string): string {
  const items = [parseJson(textAt(row, column) || '[]')].flat().filter((item) => typeof item === 'string');
  return section(column, items.map((item) => `- ${item}`).join('\n'));
}

const paragraphs = (parts: readonly string[]): string => parts.filter(Boolean).join('\n\n');

function tablesOf(keys: readonly string[]): Table[] {
  const shared = {
    timeColumn: 'created_at_epoch',
    counts: (columns: ReadonlySet<string>) => inProjects(keys, columns),
  };
  return [
    {
      ...shared,
      name: 'observations',
      title: 'Observations',
      seen: 'at launch while it is among the newest 50, or when Claude searches claude-mem',
      textColumns: [...OBSERVATION_PROSE, ...OBSERVATION_LISTS],
      otherColumns: ['project', 'type'],
      itemOf: (row) => ({
        title: textAt(row, 'title') || textAt(row, 'text') || textAt(row, 'type'),
        detail: dayOf(row),
        text: paragraphs([
          ...OBSERVATION_PROSE.map((column) => textAt(row, column)),
          ...OBSERVATION_LISTS.map((column) => listIn(row, column)),
        ]),
      }),
    },
    {
      ...shared,
      name: 'session_summaries',
      title: 'Summaries',
      seen: 'at launch while it is among the newest 10, or when Claude searches claude-mem',
      textColumns: SUMMARY_PARTS,
      otherColumns: ['project'],
      itemOf: (row) => ({
        title: textAt(row, 'request') || 'A session',
        detail: dayOf(row),
        text: paragraphs(SUMMARY_PARTS.map((column) => section(column, textAt(row, column)))),
      }),
    },
  ];
}

export const claudeMem: AddOnKind = {
  id: 'claude-mem',
  name: 'claude-mem',
  pluginNames: ['claude-mem'],
  serverSign: /\bclaude-mem\b|^mcp-search /,
  hookSign: /\bclaude-mem\b|worker-service\.cjs"? hook claude-code/,
  injects: 'recent observations and summaries at launch, and the history of a file that is read',
  async storage(setup) {
    const path = await databaseOf(setup);
    if (!(await setup.has('file', path)))
      return { home: notOnDisk(`claude-mem.db, in ${FOLDER_KEY} or ~/.claude-mem`) };
    const keys = projectKeys(setup);
    return {
      home: setup.onDisk(path, `Every project whose folder is named ${keys[0]} shares these rows.`),
      collections: tablesOf(keys).map((table) => tableCollection(setup.launch.disk, path, table)),
    };
  },
};
