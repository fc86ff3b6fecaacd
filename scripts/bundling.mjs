import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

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
  supported: { 'regexp-unicode-property-escapes': false },
  plugins: [leaveOut],
};

/**
 * Bundles `entry` as `cli-main.js` in `folder`, with a chunk for whatever is behind an `import()`, so that a run compiles only what it uses.
 * esbuild splits only ES modules, which Node.js is slow to load, so each chunk is then turned into CommonJS.
 */
export async function buildChunks(entry, folder) {
  const result = await build({
    ...forNode,
    entryPoints: { 'cli-main': entry },
    chunkNames: 'cli-[name]-[hash]',
    outdir: folder,
    format: 'esm',
    splitting: true,
    write: false,
  });
  fs.mkdirSync(folder, { recursive: true });
  const supported = { ...forNode.supported, 'dynamic-import': false };
  const options = { format: 'cjs', platform: 'node', target: forNode.target, minify: true, supported };
  for (const chunk of result.outputFiles) {
    const { code } = await transform(chunk.text, options);
    fs.writeFileSync(path.join(folder, path.basename(chunk.path)), code);
  }
  return result;
}
