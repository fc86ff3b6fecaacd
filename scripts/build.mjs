// Bundles the extension, the command line and the map's page into dist/, with the notices of what they hold.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { buildChunks, common, forNode } from './bundling.mjs';
import { writeCodeCaches } from './code-cache.mjs';
import { writeNotices } from './notices.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
fs.rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  buildChunks('src/hosts/cli/main.ts', 'dist'),
  build({
    ...forNode,
    entryPoints: ['src/hosts/cli/start.ts'],
    outfile: 'dist/cli.js',
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...forNode,
    entryPoints: ['src/hosts/vscode/extension.ts'],
    outfile: 'dist/extension.js',
    external: ['vscode'],
  }),
  build({
    ...common,
    entryPoints: { map: 'src/hosts/webview/map.ts' },
    outdir: 'dist',
    format: 'iife',
    target: 'chrome120',
  }),
]);
fs.chmodSync('dist/cli.js', 0o755);
writeCodeCaches('dist');
writeNotices(
  results.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  'dist/THIRD-PARTY-NOTICES.txt',
);
