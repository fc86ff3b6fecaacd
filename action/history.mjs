// By default a checkout has one commit. Findings need the history, and a comparison needs its base.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

/** What the change starts from: the target branch of a pull request, or the commit before a push. */
function baseOfEvent() {
  const { GITHUB_BASE_REF: branch, GITHUB_EVENT_PATH: eventFile } = process.env;
  if (branch) {
    const revision = `refs/remotes/origin/${branch}`;
    return { revision, refspec: `+refs/heads/${branch}:${revision}` };
  }
  const event = JSON.parse(fs.readFileSync(eventFile, 'utf8'));
  const commit = event.merge_group?.base_sha ?? event.before ?? '';
  // The first push of a branch has only zeros.
  return /^(?!0+$)[\da-f]{40,64}$/.test(commit) ? { revision: commit, refspec: commit } : undefined;
}

/** Fetches what is missing. Gives the base's commit, if the event has one and it can be compared with. */
export function fetchBase(cwd) {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0' };
  const git = (...args) => {
    const { status, stdout } = spawnSync('git', args, {
      cwd,
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return status === 0 ? stdout.trim() : undefined;
  };
  const fetch = (...args) => git('fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...args);
  const commitOf = (revision) => git('rev-parse', '--quiet', '--verify', `${revision}^{commit}`);

  if (git('rev-parse', '--is-shallow-repository') === 'true') fetch('--unshallow', 'origin', commitOf('HEAD'));
  const base = baseOfEvent();
  if (!base) return undefined;
  if (!commitOf(base.revision)) fetch('origin', base.refspec);
  const commit = commitOf(base.revision);
  if (commit && git('merge-base', commit, 'HEAD')) return commit;
  console.log(
    '::warning title=Memory Stack::The base of this change could not be fetched, so there is no summary, and every finding is reported. Give actions/checkout "fetch-depth: 0".',
  );
  return undefined;
}
