// Bundles the extension, the command line and the map's page into dist/, with the notices of what they hold.
// Then it makes plugin/ self-contained.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { fromSource } from '../test/conformance/from-source.mjs';
import { buildCommandLine, common, forNode } from './bundling.mjs';
import { writeCodeCaches } from './code-cache.mjs';
import { writeNotices } from './notices.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
for (const folder of ['dist', 'plugin/dist']) fs.rmSync(folder, { recursive: true, force: true });
const results = await Promise.all([
  buildCommandLine('dist'),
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
// Or Node.js 20 parses the extension's whole manifest at every start, to learn this.
fs.writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }));
writeCodeCaches('dist');
writeNotices(
  results.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  'dist/THIRD-PARTY-NOTICES.txt',
);
const { addCommandLine } = await fromSource('hosts/plugin-folder.ts');
await addCommandLine('.', 'plugin');
