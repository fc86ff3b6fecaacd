import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { readConversations } from '../../src/assistants/claude-code/transcripts/transcripts';
import { LIMITS } from '../../src/base/limits';
import { Pacer } from '../../src/base/pacer';
import { estimateTokens } from '../../src/formats/tokens';
import * as questions from '../../src/service/claude-code/conversations';
import { Service } from '../../src/service/service';
import conversationCases from '../conformance/cases/conversations.json';
import loadCases from '../conformance/cases/transcripts.json';
import { projectIn512MB } from '../support/cli';
import { absolute, APP, GIT, machine, MEMORY, short } from '../support/machine';
import { asLines, transcriptFiles } from '../support/transcripts';

const FOLDER = path.posix.dirname(MEMORY);
const SETTINGS = '.claude/settings.json';
const AT = { launchFolder: APP };
const [plain] = loadCases;
const [withHooks, withNotes] = conversationCases;
const recordsOf = ({ transcripts }) => Object.values(transcripts)[0];
const lines = recordsOf(plain).map((record) => asLines([record]));

const contextOf = ({ engine }) => ({ engine, pacer: new Pacer(), isLive: true });
const list = async (system) => (await questions.list(contextOf(system), { ...AT, compare: true })).conversations;
const recorded = (spec, files = {}) => machine({ ...spec.files, ...transcriptFiles(spec), ...files });
const withTranscripts = (texts) =>
  machine(Object.fromEntries(Object.entries(texts).map(([id, text]) => [`${FOLDER}/${id}.jsonl`, text])));

describe('against the prediction', () => {
  const CONVERSATION_TIME = 2_000_000;

  /** The case's files and `before` are older than the conversation, and `after` is newer. Null removes a file. */
  function machineAfter(spec, { before = {}, after = {} } = {}) {
    const system = machine({ ...spec.files, ...transcriptFiles(spec, CONVERSATION_TIME), ...before });
    for (const file of Object.keys(system.volume.toJSON())) {
      for (let it = file; it !== '/'; it = path.posix.dirname(it)) system.volume.utimesSync(it, 1, 1);
    }
    for (const [file, text] of Object.entries(after)) {
      if (text === null) system.volume.unlinkSync(absolute(file));
      else system.write(file, text);
    }
    return system;
  }

  async function notCurrent(system) {
    const [{ observations }] = await list(system);
    const others = observations.filter(({ standing }) => standing !== 'current');
    return Object.fromEntries(others.map((it) => [short(it.path), it.standing]));
  }

  test.each(loadCases)('$name agrees', async (spec) => {
    const [{ observations }] = await list(machineAfter(spec));
    const expected = [...plain.expected.launch, ...Object.values(plain.expected.onRead)[0]];
    expect(observations.map((it) => `${it.path} ${it.standing}`).sort()).toEqual(
      expected.map((it) => `${it.path} current`).sort(),
    );
  });

  const INDEX = `${MEMORY}/MEMORY.md`;
  test.each([
    [{ 'docs/a.md': 'new text' }, { 'docs/a.md': 'changed' }],
    [{ '.claude/rules/ts.md': '---\npaths: lib/**\n---\nscoped\n' }, { '.claude/rules/ts.md': 'changed' }],
    [{ '.claude/rules/ts.md': 'scoped' }, { '.claude/rules/ts.md': 'stopped' }],
    [{ '.claude/rules/new.md': 'new' }, { '.claude/rules/new.md': 'added' }],
    [{ 'docs/a.md': null }, { 'docs/a.md': 'gone' }],
    [{ [SETTINGS]: '{"autoMemoryEnabled": false}' }, { [short(INDEX)]: 'stopped' }],
    [{ '~/.claude/settings.json': '{"claudeMdExcludes": ["**/ts.md"]}' }, { '.claude/rules/ts.md': 'stopped' }],
    [{ 'AGENTS.md': 'root' }, { 'AGENTS.md': 'changed', 'docs/a.md': 'stopped' }],
    [{ 'AGENTS.md': 'root @docs/a.md @docs/old.md' }, { 'AGENTS.md': 'changed', 'docs/old.md': 'added' }],
  ])('after the edit %j nothing disagrees', async (after, expected) => {
    expect(await notCurrent(machineAfter(plain, { before: { 'docs/old.md': 'old' }, after }))).toEqual(expected);
  });

  test('a file that a removed setting kept out was added', async () => {
    const before = { '.claude/rules/old.md': 'old', [SETTINGS]: '{"claudeMdExcludes": ["**/old.md"]}' };
    const system = machineAfter(plain, { before, after: { [SETTINGS]: null } });
    expect(await notCurrent(system)).toEqual({ '.claude/rules/old.md': 'added' });
  });

  test('with no edit to explain it, a difference is a disagreement, whatever Claude wrote to its index', async () => {
    const system = machineAfter(plain, { before: { 'CLAUDE.md': 'x' }, after: { [INDEX]: '- new' } });
    expect(await notCurrent(system)).toMatchObject({ 'AGENTS.md': 'unexpected', 'CLAUDE.md': 'absent' });
  });

  test('unsaved text changes nothing', async () => {
    const system = machineAfter(plain);
    await system.engine.disk.setBuffer(`${APP}/AGENTS.md`, 'typed');
    expect((await system.stack()).loaded.map(({ text }) => text)).toContain('typed');
    expect(await notCurrent(system)).toEqual({});
  });
});

describe('what else reached a conversation', () => {
  test('each text of a hook has its event and cost, and its command where the transcript tells', async () => {
    const { engine } = recorded(withHooks);
    const [{ injections }] = await readConversations(engine, await engine.launch(claudeCode, APP));
    const summaries = injections.map(
      ({ event, command }) => `${event}: ${/\w+ (start|prompt|before|after)/.exec(command)?.[0]}`,
    );
    expect(summaries.sort()).toEqual([
      'PostToolUse: blocked after',
      'PostToolUse: json after',
      'PreToolUse: json before',
      'SessionStart: json start',
      'SessionStart: long start',
      'SessionStart: plain start',
      'UserPromptSubmit: plain prompt',
      'UserPromptSubmit: plain prompt',
      'UserPromptSubmit: undefined',
      'UserPromptSubmit: undefined',
    ]);
    expect(injections.find(({ command }) => command === 'echo plain start').tokens).toBe(estimateTokens('plain start'));
  });

  test('the list holds no text, no command and no prompt', async () => {
    expect(JSON.stringify(await list(recorded(withHooks)))).not.toMatch(/plain|json |echo|PRIVATE/);
  });

  test('a nested AGENTS.md is no injection, and a failed read, the index and other files are no notes', async () => {
    const [{ injections, notesRead, listings }] = await list(recorded(withNotes));
    expect(injections).toEqual([]);
    expect(notesRead.map(({ shownPath }) => shownPath)).toEqual(['a.md']);
    expect(listings.map(({ kind }) => kind)).toEqual(['output-style', 'subagents', 'skills', 'skills']);
  });

  test("a note's last read counts subagents and packages, and not other projects", async () => {
    const read = (note, timestamp) => {
      const content = [{ type: 'tool_use', id: 'a', name: 'Read', input: { file_path: `${MEMORY}/${note}` } }];
      return asLines([{ type: 'assistant', timestamp, message: { content } }]);
    };
    const system = recorded(withNotes, {
      ...GIT,
      [`${FOLDER}-src/late.jsonl`]: read('a.md', '2099-01-01T00:00:00Z'),
      [`${FOLDER}le/other.jsonl`]: read('c.md', '2099-01-01T00:00:00Z'),
    });
    const { uses, conversations, isComplete } = await new Service({ machine: system }).ask(
      'conversations/noteUsage',
      AT,
    );
    const notes = uses.filter(({ lastRead }) => lastRead);
    expect({ conversations, isComplete }).toEqual({ conversations: 2, isComplete: true });
    expect(notes.map(({ path }) => path).sort()).toEqual([`${MEMORY}/a.md`, `${MEMORY}/b.md`]);
    expect(notes.find(({ path }) => path.endsWith('a.md')).lastRead).toBe(Date.UTC(2099, 0));
  });

  test.each([
    ['a', '0-5-0'],
    ['missing', '0-5-0'],
    ['a', '0-99999999999-0'],
    ['a', 'nonsense'],
  ])('the text %s %s is refused', async (conversation, part) => {
    const asking = questions.text(contextOf(withTranscripts({ a: lines[0] })), { ...AT, conversation, part });
    await expect(asking).rejects.toThrow('no longer in the transcript');
  });
});

describe('reading', () => {
  test('a running conversation is followed, and a half-written line is passed over', async () => {
    const rest = lines.slice(1).join('');
    const system = withTranscripts({ a: lines[0] + rest.slice(0, 300) });
    expect(await list(system)).toMatchObject([{ problem: undefined, loads: { length: 4 } }]);
    system.volume.appendFileSync(`${FOLDER}/a.jsonl`, rest.slice(300));
    expect(await list(system)).toMatchObject([{ problem: undefined, loads: { length: 8 } }]);
    system.write(`${FOLDER}/a.jsonl`, lines[0]);
    expect(await list(system)).toMatchObject([{ loads: { length: 4 } }]);
  });

  test('a last line counts once, before and after it gets its line break', async () => {
    const hook = recordsOf(withHooks).find(({ attachment }) => attachment?.content === 'plain start');
    const system = withTranscripts({ a: JSON.stringify(hook) });
    expect((await list(system))[0].injections).toHaveLength(1);
    system.volume.appendFileSync(`${FOLDER}/a.jsonl`, '\r\n');
    expect((await list(system))[0].injections).toHaveLength(1);
  });

  test('prompts, replies and file texts are not kept, however long their lines', async () => {
    const prompt = asLines([{ type: 'user', version: '2.1.358', message: 'PRIVATE "instructions" '.repeat(50_000) }]);
    const longRecord = lines[0].replace('"content":"imported"', `"content":"${'PRIVATE文'.repeat(100_000)}"`);
    const conversations = await list(withTranscripts({ a: prompt + longRecord + prompt + lines.slice(1).join('') }));
    expect(conversations[0].loads).toHaveLength(8);
    expect(JSON.stringify(conversations)).not.toMatch(/PRIVATE|scoped/);
  });

  test('the newest comes first, and an unknown format does not look like nothing loaded', async () => {
    const texts = {
      empty: '{"type":"attachment","attachment":{"type":"date"},"version":"2.1.358"}\n',
      alien: '{"kind":"turn"}\n',
      reshaped: lines[0].replace('"files"', '"entries"'),
      old: '{"type":"user","version":"1.0.0"}\n',
      newer: lines[0].replace('2.1.358', '2.1.1000'),
    };
    const system = withTranscripts(texts);
    Object.keys(texts).forEach((id, index) => system.volume.utimesSync(`${FOLDER}/${id}.jsonl`, 1, 100 - index));
    expect((await list(system)).map((it) => `${it.id}: ${it.remarks}`)).toEqual([
      'empty: No memory file loaded.',
      expect.stringMatching(/^alien: .*unknown format/),
      expect.stringMatching(/^reshaped: .*unknown format/),
      expect.stringMatching(/^old: .*could not be determined/),
      expect.stringMatching(/^newer: .*newer than the recordings/),
    ]);
  });

  test.each([
    ['too many records', '"Read"\n'.repeat(LIMITS.transcriptRecords)],
    ['too many damaged lines', '{"Read"}\n'.repeat(LIMITS.transcriptItems + 1)],
    ['a record of too many values', `{"Read":[${'{},'.repeat(500_000)}1]}\n`],
  ])('after %s, the list says that it may be incomplete', async (_, excess) => {
    const [conversation] = await list(withTranscripts({ a: lines[0] + excess }));
    expect(conversation).toMatchObject({ loads: { length: 4 }, problem: expect.stringMatching(/may be incomplete/) });
  });
});

describe('observed', () => {
  function projectWith(text) {
    const it = projectIn512MB();
    const file = path.join(it.transcripts, 'a.jsonl');
    it.write({ [file]: text });
    return { ...it, file };
  }

  test("a hook's text is printed only with --text", () => {
    const { json, run } = projectWith(asLines(recordsOf(withHooks)));
    const injection = { event: 'SessionStart', estimatedTokens: estimateTokens('json start') };
    expect(json('observed').conversations[0].injected).toContainEqual(injection);
    expect(json('observed', '--text').conversations[0].injected).toContainEqual({ ...injection, text: 'json start' });
    expect(run('observed').stdout).toMatch(/hook +UserPromptSubmit +~\d+ tokens in 4 texts/);
    expect(run('observed').stdout).not.toContain('json start');
    expect(run('observed', '--text').stdout).toContain('    | json start');
  });

  test.each([0, 3])('%i conversations are printed in parts that make one whole', (count) => {
    const it = projectIn512MB();
    for (let id = 0; id < count; id++) it.write({ [path.join(it.transcripts, `${id}.jsonl`)]: lines.join('') });
    expect(new Set(it.json('observed').conversations.map(({ id }) => id)).size).toBe(count);
    const { stdout, stderr } = it.run('observed');
    expect([stdout.trim().split('\n\n').length, stderr]).toEqual([count + 1, '']);
  });

  test('a transcript of mostly line breaks is answered', () => {
    const { json, file } = projectWith(Buffer.alloc(30_000_000, '\n'));
    fs.appendFileSync(file, lines[0] + '\n'.repeat(30_000_000) + lines.slice(1).join(''));
    expect(json('observed').conversations[0].loaded).toHaveLength(8);
  });
});
