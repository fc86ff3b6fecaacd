// The programs that can be recorded, and where their npm packages keep the binary.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

function codexBinary(modules) {
  const vendor = path.join(modules, `@openai/codex-linux-${process.arch}/vendor`);
  return path.join(vendor, fs.readdirSync(vendor)[0], 'bin/codex');
}

/** VS Code, as conda-forge's code-server. It needs micromamba to be installed, and Debian's chromium to run. */
const VS_CODE = {
  name: 'VS Code',
  install(version, folder) {
    const wanted = version === 'latest' ? 'code-server' : `code-server=${version}`;
    const args = ['create', '-y', '-q', '-p', path.join(folder, 'code-server'), '-c', 'conda-forge', wanted];
    execFileSync('micromamba', args, { stdio: 'inherit' });
  },
  find(folder) {
    const prefix = [path.resolve(folder, 'code-server'), path.resolve(folder)].find((it) => fs.existsSync(it));
    const editor = 'share/code-server/lib/vscode';
    const { version } = JSON.parse(fs.readFileSync(path.join(prefix, editor, 'package.json'), 'utf8'));
    const mounts = {
      '/opt/code-server': prefix,
      // A folder without subfolders hides the built-in extensions, which only slow the start.
      [`/opt/code-server/${editor}/extensions`]: path.join(import.meta.dirname, 'copilot-stand-in'),
      '/opt/playwright-core': path.dirname(createRequire(import.meta.url).resolve('playwright-core/package.json')),
      '/etc/chromium.d': '/etc/chromium.d',
      '/etc/fonts': '/etc/fonts',
    };
    return { version, mounts };
  },
};

export const PROGRAMS = {
  claude: {
    name: 'Claude Code',
    packageName: '@anthropic-ai/claude-code',
    binaryIn: (modules) => path.join(modules, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  },
  codex: { name: 'Codex', packageName: '@openai/codex', binaryIn: codexBinary },
  copilot: VS_CODE,
};

export function install({ packageName }, version, folder) {
  const args = ['install', '--prefix', folder, '--ignore-scripts', `${packageName}@${version}`];
  execFileSync('npm', args, { stdio: 'inherit' });
}

/** Installs into a folder that lasts as long as this process, and returns it. */
export function installInScratch(program, version) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-record-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
  if (program.install) program.install(version, scratch);
  else install(program, version, scratch);
  return scratch;
}

/** `folder` holds the `node_modules` that the program is in. */
export function installedIn({ packageName, binaryIn, find }, folder) {
  if (find) return find(folder);
  const modules = path.resolve(folder, 'node_modules');
  const { version } = JSON.parse(fs.readFileSync(path.join(modules, packageName, 'package.json'), 'utf8'));
  return { version, binary: binaryIn(modules) };
}
