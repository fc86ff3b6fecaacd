// The GitHub Action, run as a runner does, on a shallow checkout of a repository without a package.json.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { actionlintPath } from '../../scripts/editor/programs.mjs';
import { ROOT } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';

const ACTION = parse(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8'));
/** Git allows this name, and a shell would run it. */
const BASE = 'main$(touch${IFS}ran)';
const NEW_FINDING = /^::warning file=\.claude\/rules\/new\.md,line=2,.*title=rule-always-loads::/m;

/** A pull request that drops an instruction and adds a broken rule, onto a branch with an older finding. */
function pullRequest() {
  const it = project();
  const commit = (files) => {
    it.write(files);
    it.git('add', '--all');
    it.git('commit', '--message=Change');
    return it.git('rev-parse', 'HEAD').trim();
  };
  it.git('init', `--initial-branch=${BASE}`);
  commit({ 'CLAUDE.md': '@gone.md\n\nNever push to the release branch.\n' });
  it.git('checkout', '-b', 'topic');
  commit({ 'CLAUDE.md': '@gone.md\n', '.claude/rules/new.md': '---\nglobs: src/**\n---\nBe brief.\n' });
  it.git('checkout', BASE);
  const before = commit({ '.claude/rules/theirs.md': 'Someone else wrote this.\n' });
  it.git('checkout', '-b', 'merged');
  it.git('merge', 'topic', '--message=Merge');
  const checkout = it.at('~/work');
  it.git('clone', '--depth=1', '--branch=merged', pathToFileURL(it.project).href, checkout);

  function run({ inputs = {}, event = {}, branch = BASE, root = ROOT } = {}) {
    it.write({ '~/event.json': JSON.stringify(event), '~/summary.md': '' });
    const given = Object.keys(ACTION.inputs).map((name) => [
      `INPUT_${name.toUpperCase()}`,
      inputs[name] ?? ACTION.inputs[name].default,
    ]);
    const env = {
      ...it.env,
      ...Object.fromEntries(given),
      GITHUB_BASE_REF: branch,
      GITHUB_EVENT_PATH: it.at('~/event.json'),
      GITHUB_STEP_SUMMARY: it.at('~/summary.md'),
    };
    const result = spawnSync(process.execPath, [path.join(root, ACTION.runs.main)], {
      cwd: checkout,
      env,
      encoding: 'utf8',
    });
    return { ...result, summary: it.read('~/summary.md') };
  }
  return { ...it, run, before, checkout };
}

test('a pull request gets annotations, and a summary of its own changes', () => {
  const it = pullRequest();
  const { status, stdout, summary } = it.run();
  expect(status).toBe(1);
  expect(stdout).toMatch(NEW_FINDING);
  expect(stdout).toContain('import-not-loaded');
  expect(summary).toContain('Never push to the release branch.');
  expect(summary).not.toContain('theirs.md');
  expect(it.git('-C', it.checkout, 'status', '--porcelain')).toBe('');
});

test('a push is compared with the commit before it, and the inputs count', () => {
  const { run, before } = pullRequest();
  const inputs = { 'only-new': 'true', 'fail-on': 'never' };
  const { status, stdout, summary } = run({ branch: '', event: { before }, inputs });
  expect(status).toBe(0);
  expect(stdout).toMatch(NEW_FINDING);
  expect(stdout).not.toContain('import-not-loaded');
  expect(summary).toContain('Never push to the release branch.');
});

test('the first push of a branch is checked, with nothing to compare', () => {
  const { stdout, summary } = pullRequest().run({ branch: '', event: { before: '0'.repeat(40) } });
  expect(stdout).toMatch(NEW_FINDING);
  expect(stdout).not.toContain('could not be fetched');
  expect(summary).toBe('');
});

test('where nothing can be fetched, it says so and reports every finding', () => {
  const it = pullRequest();
  fs.rmSync(it.at('.git'), { recursive: true });
  const { status, stdout } = it.run({ inputs: { 'only-new': 'true' } });
  expect(status).toBe(1);
  expect(stdout).toContain('fetch-depth: 0');
  expect(stdout).toContain('import-not-loaded');
});

test.skipIf(process.platform === 'win32')('as git holds it, it installs and builds in its own folder', () => {
  const it = pullRequest();
  const root = it.at('~/action');
  // These stand in for an install and a build, which take a minute.
  it.write({
    '~/bin/npm': '#!/bin/sh\necho "$@" > installed\n',
    '~/action/scripts/build.mjs': `import fs from 'node:fs'; fs.symlinkSync(${JSON.stringify(path.join(ROOT, 'dist'))}, 'dist');`,
  });
  fs.chmodSync(it.at('~/bin/npm'), 0o755);
  it.env.PATH = `${it.at('~/bin')}:${it.env.PATH}`;
  fs.cpSync(path.join(ROOT, 'action'), path.join(root, 'action'), { recursive: true });
  expect(it.run({ root }).stdout).toMatch(NEW_FINDING);
  expect(it.read('~/action/installed')).toMatch(/^ci --ignore-scripts/);
});

test('actionlint passes our workflow, and through it the action', ({ skip }) => {
  const actionlint = actionlintPath();
  skip(!actionlint, 'Install micromamba or actionlint.');
  expect(spawnSync(actionlint, [], { cwd: ROOT, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
