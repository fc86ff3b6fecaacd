// Bundles the extension, the command line and the map's page into dist/, with the notices of what they hold.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { writeNotices } from './notices.mjs';

/** Parts of dependencies that the product never uses. */
const leaveOut = {
  name: 'leave-out',
  setup(bundler) {
    const replaced = (contents) => ({ path: contents, namespace: 'left-out' });
    // secretlint's profiler keeps a mark of every run for ever.
    bundler.onResolve({ filter: /^@secretlint\/profiler$/ }, () => replaced('export const secretLintProfiler = { mark() {} };'));
    // Its key-file parser serves one rule, which is switched off.
    bundler.onResolve({ filter: /^\.\/index-/ }, ({ kind, importer }) => (kind === 'dynamic-import' && importer.includes('secretlint') ? replaced('export {};') : undefined));
    // js-yaml needs esprima only for JavaScript in YAML.
    bundler.onResolve({ filter: /^esprima$/ }, () => replaced('export {};'));
    bundler.onLoad({ filter: /^/, namespace: 'left-out' }, ({ path: contents }) => ({ contents }));
  },
};

const common = { bundle: true, minify: true, metafile: true, legalComments: 'none', logLevel: 'warning', logOverride: { 'direct-eval': 'silent' } };
// jsonc-parser's main build cannot be bundled.
const forNode = { ...common, platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'], plugins: [leaveOut] };

process.chdir(path.join(import.meta.dirname, '..'));
const results = await Promise.all([
  build({ ...forNode, entryPoints: ['src/cli/main.ts'], outfile: 'dist/cli.js', banner: { js: '#!/usr/bin/env node' } }),
  build({ ...forNode, entryPoints: ['src/extension.ts'], outfile: 'dist/extension.js', external: ['vscode'] }),
  build({ ...common, entryPoints: { map: 'src/webview/map.ts' }, outdir: 'dist', format: 'iife', target: 'chrome120' }),
]);
fs.chmodSync('dist/cli.js', 0o755);
writeNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)), 'dist/THIRD-PARTY-NOTICES.txt');
