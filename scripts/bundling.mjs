import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Parts of dependencies that the product never uses. */
const leaveOut = {
  name: 'leave-out',
  setup(bundler) {
    const replaced = (contents) => ({ path: contents, namespace: 'left-out' });
    bundler.onResolve({ filter: /^@secretlint\/profiler$/ }, () => ({
      path: fileURLToPath(new URL('no-profiler.mjs', import.meta.url)),
    }));
    // secretlint's key-file parser serves one rule, which is switched off.
    bundler.onResolve({ filter: /^\.\/index-/ }, ({ kind, importer }) =>
      kind === 'dynamic-import' && importer.includes('secretlint') ? replaced('export {};') : undefined,
    );
    // js-yaml needs esprima only for JavaScript in YAML.
    bundler.onResolve({ filter: /^esprima$/ }, () => replaced('export {};'));
    bundler.onLoad({ filter: /^/, namespace: 'left-out' }, ({ path: contents }) => ({ contents }));
  },
};

export const common = {
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
  logOverride: { 'direct-eval': 'silent' },
};
export const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // jsonc-parser's main build cannot be bundled.
  mainFields: ['module', 'main'],
  // As a literal, each \p{…} expression has its character sets built while the script is parsed, used or not.
  // And a chunk runs as a plain script, which has `require` but no `import()`.
  supported: { 'regexp-unicode-property-escapes': false, 'dynamic-import': false },
  plugins: [leaveOut],
};

/** Most runs load none of these, and together they are most of the command line. */
const CHUNKS = {
  yaml: 'cli-yaml',
  marked: 'cli-marked',
  micromatch: 'cli-micromatch',
  'gray-matter': 'cli-gray-matter',
  'smol-toml': 'cli-toml',
  diff: 'cli-diff',
  '@secretlint/core': 'cli-secretlint',
  '@secretlint/secretlint-rule-preset-recommend': 'cli-secretlint-rules',
  'vscode-languageserver/node': 'cli-language-server',
};

const leaveChunksOut = {
  name: 'leave-chunks-out',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path: name }) => {
      // The package's two entries have to be one copy.
      const chunk = CHUNKS[name === 'vscode-languageserver' ? `${name}/node` : name];
      return chunk && { path: `./${chunk}.js`, external: true };
    });
  },
};

/**
 * Our own code is one chunk, in which whatever is behind an `import()` runs on first use.
 * Split further, the cost of each file outweighs the compiling that it saves.
 */
export function buildCommandLine(dist) {
  const packages = Object.entries(CHUNKS).map(([name, chunk]) => ({ in: name, out: chunk }));
  return Promise.all([
    build({
      ...forNode,
      entryPoints: ['src/hosts/cli/start.ts'],
      outfile: path.join(dist, 'cli.js'),
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...forNode,
      entryPoints: ['src/hosts/cli/main.ts'],
      outfile: path.join(dist, 'cli-main.js'),
      plugins: [leaveChunksOut],
    }),
    build({ ...forNode, entryPoints: packages, outdir: dist }),
  ]);
}
