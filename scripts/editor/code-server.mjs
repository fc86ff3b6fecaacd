// VS Code without a display: code-server, shown in headless Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { format } from 'node:util';
import { chromium } from 'playwright-core';
import { addExtension, createProfile } from './profile.mjs';
import { chromiumPath, codeServerCommand } from './programs.mjs';
import { ROOT, VSIX } from './sandbox.mjs';

const NO_GALLERY = { EXTENSIONS_GALLERY: '{}' };

/**
 * Each window has a server and a browser of its own, so none can take another's focus.
 * A window also waits, so there is one more than there are cores.
 */
export const WINDOWS_AT_ONCE = Math.min(os.availableParallelism() + 1, 4);

/** The arguments that leave the editor only these of its own extensions. An older version lacks some. */
function onlyBuiltIns(sandbox, entry, names) {
  const all = path.join(path.dirname(entry), '../../lib/vscode/extensions');
  const folder = path.join(sandbox.top, 'built-ins');
  fs.mkdirSync(folder);
  for (const name of fs.readdirSync(all).filter((it) => names.includes(it)))
    fs.symlinkSync(path.join(all, name), path.join(folder, name));
  return ['--builtin-extensions-dir', folder];
}

async function startServer(sandbox, { settings, vsix, restricted, password, builtIns }) {
  const [node, entry] = codeServerCommand();
  const profile = createProfile(sandbox, settings);
  const env = { ...sandbox.env, ...NO_GALLERY, ...(password && { PASSWORD: password }) };
  if (vsix)
    addExtension(sandbox, vsix, (args, variables) =>
      execFileSync(node, [entry, ...args], { env: { ...variables, ...NO_GALLERY }, stdio: 'pipe' }),
    );
  const server = spawn(
    node,
    [
      entry,
      ...profile,
      '--auth',
      password ? 'password' : 'none',
      '--bind-addr',
      '127.0.0.1:0',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
      '--ignore-last-opened',
      ...(restricted ? [] : ['--disable-workspace-trust']),
      ...(builtIns ? onlyBuiltIns(sandbox, entry, builtIns) : []),
    ],
    { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const stop = () => {
    if (process.off('exit', stop) && server.exitCode === null && server.signalCode === null)
      process.kill(-server.pid, 'SIGKILL');
  };
  process.on('exit', stop);
  const host = await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(chunk)?.[1];
      if (address) resolve(address);
    });
    server.on('exit', () => reject(new Error('code-server stopped before it listened')));
  });
  return { host, stop };
}

function urlOf(host, target, payload) {
  const entries = Object.entries(payload).map(([key, file]) => [key, `vscode-remote://${host}${file}`]);
  const query = {
    [target.endsWith('.code-workspace') ? 'workspace' : 'folder']: target,
    payload: JSON.stringify([['skipWelcome', 'true'], ...entries]),
  };
  return `http://${host}/?${new URLSearchParams(query)}`;
}

/** Runs in the page. Spinners and progress bars ignore reduced motion, and the processor would draw each frame. */
function stopAnimations() {
  const sheet = new globalThis.CSSStyleSheet();
  sheet.replaceSync('*, ::before, ::after { animation: none !important }');
  globalThis.document.adoptedStyleSheets.push(sheet);
}

/** A short-lived page does not repay optimising its scripts, or collecting its garbage early: this saves 5% of its time. */
const SHORT_LIVED_V8 = [
  '--no-maglev',
  '--no-turbofan',
  '--no-flush-bytecode',
  '--single-threaded-gc',
  '--min-semi-space-size=32',
  '--initial-old-space-size=512',
];

async function newPage({ shortLived }) {
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--disable-gpu',
  ];
  if (shortLived) args.push(`--js-flags=${SHORT_LIVED_V8.join(' ')}`);
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Or the server compresses 16 MB of script for each load.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
  });
  await page.addInitScript(stopAnimations);
  return { browser, page };
}

/** A window with the packaged extension, to drive through its page. */
export async function openWindow(sandbox, options = {}) {
  const { host, stop } = await startServer(sandbox, { vsix: VSIX, ...options });
  const { browser, page } = await newPage(options);
  await page.goto(urlOf(host, sandbox.project, {}));
  return { page, close: () => browser.close().finally(stop) };
}

/** Runs a test module inside the extension host. */
export async function runInHost(sandbox, workspace, testsPath, options) {
  const { host, stop } = await startServer(sandbox, options);
  const { browser, page } = await newPage(options);
  try {
    let exit;
    const exited = new Promise((resolve) => (exit = resolve));
    await page.exposeFunction(
      'codeAutomationLog',
      (type, args) => type === 'error' && process.env.DEBUG && console.error(format(...args)),
    );
    await page.exposeFunction('codeAutomationExit', exit);
    await page.goto(urlOf(host, workspace, { extensionDevelopmentPath: ROOT, extensionTestsPath: testsPath }));
    await exited;
  } finally {
    await browser.close().finally(stop);
  }
}

/** Serves the editor to a person until they press Ctrl+C. */
export async function showToPerson(sandbox, file) {
  const password = randomBytes(12).toString('hex');
  const { host, stop } = await startServer(sandbox, { vsix: VSIX, password });
  console.log(
    `\nOpen ${urlOf(host, sandbox.project, { openFile: file })}\nPassword: ${password}\nFrom another machine, forward the port first. Ctrl+C ends the demo.`,
  );
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  stop();
}
