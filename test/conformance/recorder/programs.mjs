// The programs that can be recorded, and where their npm packages keep the binary.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

function codexBinary(modules) {
  const vendor = path.join(modules, `@openai/codex-linux-${process.arch}/vendor`);
  return path.join(vendor, fs.readdirSync(vendor)[0], 'bin/codex');
}

export const PROGRAMS = {
  claude: {
    name: 'Claude Code',
    packageName: '@anthropic-ai/claude-code',
    binaryIn: (modules) => path.join(modules, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  },
  codex: { name: 'Codex', packageName: '@openai/codex', binaryIn: codexBinary },
};

export function install({ packageName }, version, folder) {
  const args = ['install', '--prefix', folder, '--ignore-scripts', `${packageName}@${version}`];
  execFileSync('npm', args, { stdio: 'inherit' });
}

/** Installs into a folder that lasts as long as this process, and returns it. */
export function installInScratch(program, version) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-record-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
  install(program, version, scratch);
  return scratch;
}

/** `folder` holds the `node_modules` that the program is in. */
export function installedIn({ packageName, binaryIn }, folder) {
  const modules = path.resolve(folder, 'node_modules');
  const { version } = JSON.parse(fs.readFileSync(path.join(modules, packageName, 'package.json'), 'utf8'));
  return { version, binary: binaryIn(modules) };
}
