// Installs the dependencies unless they are already those of the lock file, so that one command does all the set-up.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const modified = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json'))
  execSync('npm ci --ignore-scripts --prefer-offline --no-audit --no-fund', { stdio: 'inherit' });
