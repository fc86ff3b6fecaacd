import { claudeCode } from '../../src/assistants/claude-code/assistant';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { conversationRemarks } from '../../src/analysis/observation-words';
import { compareWithPrediction } from '../../src/analysis/observed';
import { TranscriptDigest } from '../../src/assistants/claude-code/transcripts/digest';
import { Transcripts } from '../../src/assistants/claude-code/transcripts/transcripts';
import { Engine } from '../../src/assistants/engine';
import { backgroundFileSystem } from '../../src/workspace/node/file-system';
import cases from '../conformance/cases/transcripts.json';
import { project } from '../support/cli';
import { machine, short } from '../support/machine';

const recordsOf = ({ transcripts }) => Object.values(transcripts)[0];
const [plain] = cases;
const lines = recordsOf(plain).map((record) => `${JSON.stringify(record)}\n`);

/** The standings of a recorded conversation that took place after `files` were written, unless `time` says otherwise. */
async function standings(spec, files = {}, time = Date.now() + 60_000) {
  const digest = new TranscriptDigest();
  for (const record of recordsOf(spec))
    digest.add(JSON.stringify({ ...record, timestamp: new Date(time).toISOString() }));
  const observations = await compareWithPrediction(await machine({ ...spec.files, ...files }).launch(), {
    id: 'a',
    modified: time,
    loads: [...digest.loads.values()],
  });
  return Object.fromEntries(observations.map((it) => [short(it.path), it.standing]));
}

test.each(cases)('$name agrees with the prediction', async (spec) => {
  const expected = [...plain.expected.launch, ...Object.values(plain.expected.onRead)[0]].map((file) => [
    short(file.path),
    'current',
  ]);
  expect(await standings(spec)).toEqual(Object.fromEntries(expected));
});

test('a changed file, a changed scope and a new file are told apart from a disagreement', async () => {
  const edits = {
    'docs/a.md': 'new text',
    '.claude/rules/ts.md': '---\npaths: lib/**\n---\nscoped\n',
    '.claude/rules/new.md': 'new',
  };
  expect(await standings(plain, edits, 1000)).toMatchObject({
    'docs/a.md': 'changed',
    '.claude/rules/ts.md': 'changed',
    '.claude/rules/new.md': 'added',
    'AGENTS.md': 'current',
  });
  expect(await standings(plain, { 'CLAUDE.md': 'x' })).toMatchObject({
    'AGENTS.md': 'unexpected',
    'CLAUDE.md': 'absent',
  });
});

describe('on disk', () => {
  async function setUp(files) {
    const it = project();
    it.write(
      Object.fromEntries(Object.entries(files).map(([id, text]) => [path.join(it.transcripts, `${id}.jsonl`), text])),
    );
    const environment = {
      platform: process.platform,
      home: it.home,
      managedDir: it.env.MEMORY_STACK_MANAGED_DIR,
      variables: {},
    };
    const [launch, transcripts] = [
      await new Engine(backgroundFileSystem(), environment).launch(claudeCode, it.project),
      new Transcripts(),
    ];
    return { fileOf: (id) => path.join(it.transcripts, `${id}.jsonl`), list: () => transcripts.list(launch) };
  }

  test('a running conversation is followed, and a half-written line is passed over', async () => {
    const rest = lines.slice(1).join('');
    const { fileOf, list } = await setUp({ a: lines[0] + rest.slice(0, 300) });
    expect(await list()).toMatchObject([{ problem: undefined, loads: { length: 4 } }]);
    fs.appendFileSync(fileOf('a'), rest.slice(300));
    expect(await list()).toMatchObject([{ problem: undefined, loads: { length: 8 } }]);
  });

  test('prompts, replies and file texts are not kept, however long their lines', async () => {
    const prompt = `${JSON.stringify({ type: 'user', version: '2.1.358', message: `${'PRIVATE "instructions" '.repeat(200_000)}` })}\n`;
    const longRecord = lines[0].replace('"content":"imported"', `"content":"${'PRIVATE'.repeat(500_000)}"`);
    const conversations = await (await setUp({ a: prompt + longRecord + prompt + lines.slice(1).join('') })).list();
    expect(conversations[0].loads).toHaveLength(8);
    expect(JSON.stringify(conversations)).not.toMatch(/PRIVATE|scoped/);
  });

  test('the newest comes first, and an unknown format does not look like nothing loaded', async () => {
    const { fileOf, list } = await setUp({
      empty: '{"type":"attachment","attachment":{"type":"date"},"version":"2.1.358"}\n',
      alien: '{"kind":"turn"}\n',
      reshaped: lines[0].replace('"files"', '"entries"'),
      old: '{"type":"user","version":"1.0.0"}\n',
      newer: lines[0].replace('2.1.358', '2.1.1000'),
    });
    ['empty', 'alien', 'reshaped', 'old', 'newer'].forEach((id, index) =>
      fs.utimesSync(fileOf(id), 100 - index, 100 - index),
    );
    expect((await list()).map((it) => `${it.id}: ${conversationRemarks(it)}`)).toEqual([
      'empty: No memory file loaded.',
      expect.stringMatching(/^alien: .*unknown format/),
      expect.stringMatching(/^reshaped: .*unknown format/),
      expect.stringMatching(/^old: .*could not be determined/),
      expect.stringMatching(/^newer: .*newer than the recordings/),
    ]);
  });
});
