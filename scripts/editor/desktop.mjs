// Desktop VS Code, downloaded by @vscode/test-electron.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { _electron } from 'playwright-core';
import { addExtension, createProfile } from './profile.mjs';
import { ROOT, VSIX } from './sandbox.mjs';

const OLDEST_NODE = 22;

/** Windows on one display take each other's focus. */
export const WINDOWS_AT_ONCE = 1;

function download() {
  if (Number.parseInt(process.versions.node) < OLDEST_NODE) {
    throw new Error(`Starting desktop VS Code needs Node.js ${OLDEST_NODE} or later, and this is ${process.version}.`);
  }
  return downloadAndUnzipVSCode(process.env.MEMORY_STACK_VSCODE ?? 'stable');
}

async function prepare(sandbox, { settings, restricted, vsix = VSIX } = {}) {
  const executable = await download();
  const profile = createProfile(sandbox, settings);
  // On Windows the command line is a batch file, which needs a shell.
  const shell = process.platform === 'win32';
  const quoted = (word) => (shell ? `"${word}"` : word);
  const commandLine = quoted(resolveCliPathFromVSCodeExecutablePath(executable));
  addExtension(sandbox, vsix, (args, env) => execFileSync(commandLine, args.map(quoted), { env, shell }));
  // The downloaded build has no set-uid sandbox helper, and a throwaway home has no keychain.
  const platformFlags = process.platform === 'linux' ? ['--no-sandbox'] : ['--use-inmemory-secretstorage'];
  return {
    executable,
    args: [
      ...profile,
      ...platformFlags,
      '--skip-welcome',
      '--skip-release-notes',
      ...(restricted ? [] : ['--disable-workspace-trust']),
      sandbox.project,
    ],
  };
}

export async function openWindow(sandbox, options) {
  const { executable, args } = await prepare(sandbox, options);
  const application = await _electron.launch({ executablePath: executable, args, env: sandbox.env });
  const page = await application.firstWindow();
  await page.setViewportSize({ width: 1280, height: 800 });
  return { page, close: () => application.evaluate(({ app }) => app.exit()).catch(() => undefined) };
}

export async function runInHost(sandbox, workspace, testsPath) {
  const withoutOurs = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  await runTests({
    vscodeExecutablePath: await download(),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: testsPath,
    extensionTestsEnv: { ...withoutOurs, ...sandbox.env },
    launchArgs: [...createProfile(sandbox), workspace],
  });
}

export async function showToPerson(sandbox, file) {
  const { executable, args } = await prepare(sandbox);
  await once(spawn(executable, [...args, file], { env: sandbox.env, stdio: 'ignore' }), 'exit');
}
