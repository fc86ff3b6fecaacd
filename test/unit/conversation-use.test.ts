import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellFileFinder } from '../../src/assistants/claude-code/transcripts/shell-files';
import { Paths } from '../../src/base/paths';
import { loadShellReader } from '../../src/formats/shell';
import { usePhrase } from '../../src/model/conversation-use';
import { Service } from '../../src/service/service';
import cases from '../conformance/cases/conversations.json';
import { APP, GIT, machine, MEMORY, scoped, short } from '../support/machine';
import { asLines, transcriptFiles } from '../support/transcripts';

const [withHooks, , atWork, withSubagents, withFork] = cases;
const FOLDER = path.posix.dirname(MEMORY);
const AT = { launchFolder: APP };
const THEN = 2_000_000;
const [MAIN] = Object.keys(atWork.transcripts);
const SESSION = path.posix.basename(MAIN, '.jsonl');

/** `files` are older than any conversation. What is written later is newer. */
function start(files, options = { isLive: true }) {
  const system = machine(files);
  for (const file of Object.keys(system.volume.toJSON())) system.volume.utimesSync(file, 1, 1);
  const ask = (question, params) => new Service({ machine: system, ...options }).ask(question, { ...AT, ...params });
  const uses = async () => {
    const { uses } = await ask('conversations/usage');
    return Object.fromEntries(uses.map((it) => [it.name, `${it.conversations}/${it.possible}`]));
  };
  return { ...system, ask, uses, newest: async () => (await ask('conversations/list')).conversations[0] };
}

/** The recorded conversation under another id, with `from` changed to `to` in its records. */
function copy(id, { folder = FOLDER, from = '', to = '', time = THEN } = {}) {
  const files = Object.entries(transcriptFiles(atWork, time));
  return Object.fromEntries(
    files.map(([file, text]) => [file.replace(FOLDER, folder).replace(SESSION, id), text.replaceAll(from, to)]),
  );
}
const copies = (count) => Object.assign({}, ...Array.from({ length: count }, (_, id) => copy(`c${id}`)));
const missesOf = ({ missed }) => missed.map((it) => `${it.cause} ${short(it.path)} ${short(it.file)}`);

describe('worked without its rule', () => {
  test('each miss is named, and no prompt or command is kept', async () => {
    const conversation = await start({ ...atWork.files, ...copy('a') }).newest();
    expect(missesOf(conversation)).toEqual([
      'shell .claude/rules/piped.md piped/a.ts',
      'shell .claude/rules/edited.md edited/a.ts',
      'shell .claude/rules/heredoc.md heredoc/a.ts',
      'late .claude/rules/fresh.md fresh/new.ts',
      'agents-md fresh/AGENTS.md fresh/new.ts',
      'shell .claude/rules/moved.md moved/a.ts',
    ]);
    expect(JSON.stringify(conversation)).not.toMatch(/PRIVATE|grep|sed /);
  });

  const missesBySubagent = async ({ files, transcripts }) => {
    const { missed } = await start({ ...files, ...transcriptFiles({ transcripts }) }).newest();
    return missesOf({ missed }).map((miss, index) => `${missed[index].subagent}: ${miss}`);
  };

  test('a subagent misses a rule that only the main conversation has, and Explore is meant to do without', async () => {
    expect(await missesBySubagent(withSubagents)).toEqual([
      'helper: shell .claude/rules/known.md known/a.ts',
      'helper: shell .claude/rules/piped.md piped/a.ts',
      'helper: late .claude/rules/fresh.md fresh/new.ts',
      'helper: agents-md fresh/AGENTS.md fresh/new.ts',
    ]);
  });

  test('a fork misses only what its parent did not have', async () => {
    expect(await missesBySubagent(withFork)).toEqual(['fork: shell .claude/rules/forked.md forked/a.ts']);
  });

  test('a rule that was written after the conversation was not missed', async () => {
    const system = start({ ...atWork.files, ...copy('a') });
    system.write('.claude/rules/new.md', scoped('**/*.ts'));
    expect(missesOf(await system.newest()).join()).not.toContain('new.md');
  });

  test.each([
    ['cat a b | head -n 5', 'a b'],
    ['cd x && tail -n 3 a > ../b', 'x/a b'],
    ["sed -i '' -e s/a/b/ c", 'c'],
    ["perl -pi -e 's/a/b/' c", 'c'],
    ['grep -n -A 2 a b', 'b'],
    ['awk -F , "{print}" < a', 'a'],
    ['git show HEAD:a', 'a'],
    ['cat a; cat b && cat c; ls', 'a b'],
    ['cat *.ts $A ~/b "$(ls)"', ''],
    ['cd $A && cat a', ''],
    ['true && cd x; cat a', ''],
    ['true || cat a', ''],
    ['if false; then cat a; fi; f() { cat b; }', ''],
    ['grep -l a b; grep --include a b c; echo cat a; ls a; perl a b; constructor a', ''],
  ])('%s touches "%s"', async (command, files) => {
    const findFiles = shellFileFinder(await loadShellReader(), new Paths('linux'), APP);
    expect(findFiles(command, APP).map(short).join(' ')).toBe(files);
  });

  test('hooks that failed, were cut or were dropped are named, and no others', async () => {
    const problems = async (spec) => (await start(transcriptFiles(spec)).newest()).hookProblems;
    expect(await problems(withHooks)).toEqual(['failed', 'cut'].map((problem) => ({ event: 'SessionStart', problem })));
    expect(await problems(atWork)).toEqual([{ event: 'SessionStart', problem: 'dropped' }]);
  });

  test('a scope that is lacking points to the launch flags, unless its files are new', async () => {
    const system = start({ ...atWork.files, ...copy('a'), '~/.claude/CLAUDE.md': 'mine' });
    expect((await system.newest()).remarks).toEqual([expect.stringMatching(/^No user file.*--setting-sources/)]);
    expect(await system.uses()).toMatchObject({ '~/.claude/CLAUDE.md': '0/0' });
    system.write('~/.claude/CLAUDE.md', 'new');
    expect((await system.newest()).remarks).toEqual([]);
  });
});

describe('use', () => {
  test('every kind is counted, with what a subagent loaded', async () => {
    expect(await start({ ...atWork.files, ...copies(2) }).uses()).toMatchObject({
      'AGENTS.md': '2/2',
      '.claude/rules/helper.md': '2/2',
      '.claude/rules/piped.md': '0/2',
      used: '2/2',
      idle: '0/2',
      'ops:typed': '2/2',
      helper: '2/2',
      'a.md': '2/2',
      'b.md': '0/2',
    });
  });

  test('what is new could not have been used, and an edit does not lose the count', async () => {
    const system = start({ ...atWork.files, ...copies(2) });
    system.write('.claude/rules/new.md', scoped('a'));
    system.write('.claude/rules/plain.md', scoped('plain/**'));
    system.write('.claude/skills/new/SKILL.md', '---\ndescription: New\n---\n');
    system.write(`${MEMORY}/new.md`, 'new');
    const expected = { '.claude/rules/new.md': '0/0', new: '0/0', 'new.md': '0/0', '.claude/rules/plain.md': '2/2' };
    expect(await system.uses()).toMatchObject(expected);
  });

  test('worktrees and packages count, for what they can reach, and a project of a like name does not', async () => {
    const launchedIn = (cwd, from = APP, to = cwd) =>
      copy(cwd.slice(-3), { folder: FOLDER.replace('-home-dev-app', cwd.replace(/\W/g, '-')), from, to });
    const system = start({
      ...atWork.files,
      ...GIT,
      '.git/worktrees/far/gitdir': '/work/far/.git\n',
      '/work/far/.git': `gitdir: ${APP}/.git/worktrees/far\n`,
      ...launchedIn('/work/far'),
      ...launchedIn(`${APP}/.claude/worktrees/own`),
      ...launchedIn(`${APP}/piped`, `"cwd":"${APP}"`, `"cwd":"${APP}/piped"`),
      ...launchedIn(`${APP}-old`),
    });
    const expected = { 'AGENTS.md': '3/3', '.claude/rules/piped.md': '0/3', '.claude/rules/edited.md': '0/2' };
    expect(await system.uses()).toMatchObject(expected);
  });

  test('below ten conversations there are too few to tell', async () => {
    const phrase = async (count) => {
      const { ask } = start({ ...atWork.files, ...copies(count) });
      return usePhrase(await ask('conversations/useOfFile', { file: `${APP}/.claude/skills/idle/SKILL.md` }));
    };
    expect(await phrase(9)).toBe('used in 0 of 9 conversations: too few to tell');
    expect(await phrase(10)).toBe('used in 0 of 10 conversations');
  });

  test('from ten conversations on, costs are weighted by them, and name the skills that were never used', async () => {
    const rank = async (count) => {
      const files = {
        ...atWork.files,
        ...copies(count),
        '.claude/rules/piped.md': scoped('piped/**') + 'Long. '.repeat(99),
      };
      const { weighting, read, unusedSkills } = await start(files).ask('cost/rank', { most: 20 });
      const place = read.files.findIndex(({ path }) => path.endsWith('piped.md'));
      return { weighting, isFirst: place === 0, unused: unusedSkills.map(({ path }) => short(path)) };
    };
    expect(await rank(9)).toEqual({ weighting: 'files', isFirst: true, unused: [] });
    expect(await rank(10)).toEqual({
      weighting: 'conversations',
      isFirst: false,
      unused: ['.claude/skills/idle/SKILL.md'],
    });
  });

  test('a note that the index does not lead to could not have been read', async () => {
    expect(await start({ ...atWork.files, ...copies(2), [`${MEMORY}/lost.md`]: 'lost' }).uses()).toMatchObject({
      'lost.md': '0/0',
    });
  });

  test('a renamed note keeps its reads, and a copy gets none', async () => {
    const system = start({ ...atWork.files, ...copies(2) });
    system.write(`${MEMORY}/vpn.md`, system.read(`${MEMORY}/a.md`).replace('name: a', 'name: vpn'));
    expect(await system.uses()).toMatchObject({ 'a.md': '2/2', 'vpn.md': '0/0' });
    system.volume.unlinkSync(`${MEMORY}/a.md`);
    expect(await system.uses()).toMatchObject({ 'vpn.md': '2/2', 'b.md': '0/2' });
  });

  test('a renamed note keeps the reads of its earlier text too', async () => {
    const system = start({ ...atWork.files, ...copy('a', { from: 'the VPN', to: 'a key' }), ...copy('b') });
    system.volume.utimesSync(`${FOLDER}/b.jsonl`, 2, 2);
    system.volume.renameSync(`${MEMORY}/a.md`, `${MEMORY}/vpn.md`);
    expect(await system.uses()).toMatchObject({ 'vpn.md': '2/2' });
  });

  test('a file that was edited counts from its first use on', async () => {
    const without = { from: 'plain.md', to: 'other.md' };
    const days = [without, {}, without].map((change, day) => copy(`c${day}`, { ...change, time: THEN + day }));
    const system = start(Object.assign({}, atWork.files, ...days));
    days.forEach((_, day) => system.volume.utimesSync(`${FOLDER}/c${day}.jsonl`, 2 + day, 2 + day));
    system.write('.claude/rules/plain.md', scoped('plain/**'));
    expect(await system.uses()).toMatchObject({ '.claude/rules/plain.md': '1/2' });
  });

  test("a subagent's transcript that lies beside the main ones belongs to the session that it names", async () => {
    const files = Object.entries(copy(SESSION)).map(([file, text]) => [
      file.replace(`${SESSION}/subagents/`, ''),
      text,
    ]);
    expect(await start({ ...atWork.files, ...Object.fromEntries(files) }).uses()).toMatchObject({
      'AGENTS.md': '1/1',
      '.claude/rules/helper.md': '1/1',
    });
  });

  test('a transcript that is followed as it grows counts the same as one that is read at once', async () => {
    const growing = start(atWork.files);
    const failing = { from: '"content":"Launching', to: '"is_error":true,"content":"Launching' };
    const text = copy('a', failing)[`${FOLDER}/a.jsonl`];
    const readAtOnce = (part) => start({ ...atWork.files, [`${FOLDER}/a.jsonl`]: part }, {}).uses();
    for (const { index } of text.matchAll(/\n/g)) {
      // Up to the middle of the next line.
      growing.write(`${FOLDER}/a.jsonl`, text.slice(0, index + 50));
      await growing.uses();
    }
    expect(await growing.uses()).toEqual(await readAtOnce(text));
    expect(await growing.uses()).toMatchObject({ used: '0/1', helper: '1/1', 'a.md': '1/1' });
    growing.write(`${FOLDER}/a.jsonl`, '');
    expect(await growing.uses()).toEqual(await readAtOnce(''));
  });

  test('progress is shown for each conversation', async () => {
    const shown = [];
    const withProgress = (_, work) => work((text) => shown.push(text));
    await start({ ...atWork.files, ...copies(2) }, { withProgress }).uses();
    expect(shown).toEqual(['Reading 1 of 2 conversations…', 'Reading 2 of 2 conversations…']);
  });

  test('a note keeps its reads when auto memory moves', async () => {
    const system = start({ ...atWork.files, ...copies(2) });
    system.volume.renameSync(MEMORY, '/home/dev/sync');
    system.write('.claude/settings.local.json', '{"autoMemoryDirectory":"~/sync"}');
    expect(await system.uses()).toMatchObject({ 'a.md': '2/2' });
  });

  test('a new message costs only its own lines', async () => {
    const system = start({ ...atWork.files, ...copies(3) });
    const look = () => Promise.all([system.uses(), system.newest()]);
    await look();
    const { readAt } = system.fileSystem;
    let bytes = 0;
    system.fileSystem.readAt = async (...args) => {
      const length = await readAt(...args);
      bytes += length;
      return length;
    };
    const message = asLines([atWork.transcripts[MAIN].at(-1)]);
    system.volume.appendFileSync(`${FOLDER}/c0.jsonl`, message);
    await look();
    // Once for the counts, and once for the list.
    expect(bytes).toBe(2 * message.length);
  });
});
