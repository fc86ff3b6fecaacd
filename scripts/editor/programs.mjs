// Finds code-server, Chromium and actionlint, and installs them where that is possible.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const CODE_SERVER_VERSION = process.env.MEMORY_STACK_CODE_SERVER ?? '4.114.0';
const ACTIONLINT_VERSION = '1.7.12';

const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
const succeeds = (command, ...args) => spawnSync(command, args, { stdio: 'inherit' }).status === 0;

function stop(message) {
  console.error(message);
  process.exit(1);
}

const prefixOf = (name, version) => path.join(os.homedir(), '.cache/memory-stack', `${name}-${version}`);
const installArguments = (name, version) => [
  'create',
  '-y',
  '-q',
  '-p',
  prefixOf(name, version),
  '-c',
  'conda-forge',
  `${name}=${version}`,
];
const findInstaller = () => onPath('micromamba', 'mamba', 'conda');

/** The command that starts code-server, without its wrapper script, which would take `node` from PATH. */
export function codeServerCommand() {
  const prefix = prefixOf('code-server', CODE_SERVER_VERSION);
  const command = [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
  const install = installArguments('code-server', CODE_SERVER_VERSION);
  const installer = findInstaller();
  if (command.every((file) => fs.existsSync(file)) || (installer && succeeds(installer, ...install))) return command;
  return stop(
    `Without a display, code-server stands in for VS Code. Install micromamba (https://mamba.readthedocs.io), or run:\n  micromamba ${install.join(' ')}`,
  );
}

/** The headless shell comes first: the whole browser also draws a window of its own, which nobody sees. */
export function chromiumPath() {
  const find = () => onPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
  const asRoot = process.getuid() === 0 ? [] : ['sudo', '-n'];
  if (!find() && onPath('apt-get') && succeeds(...asRoot, 'apt-get', 'update'))
    succeeds(...asRoot, 'apt-get', 'install', '-y', 'chromium-headless-shell', 'fonts-dejavu-core');
  return (
    find() ??
    stop(
      'Without a display, the editor tests need Chromium on PATH. On Debian:\n  sudo apt-get install chromium-headless-shell',
    )
  );
}

/** Undefined on a machine that has neither actionlint nor a way to install it. */
export function actionlintPath() {
  const file = path.join(prefixOf('actionlint', ACTIONLINT_VERSION), 'bin/actionlint');
  if (fs.existsSync(file)) return file;
  const installer = findInstaller();
  if (!installer) return onPath('actionlint');
  succeeds(installer, ...installArguments('actionlint', ACTIONLINT_VERSION));
  return file;
}
