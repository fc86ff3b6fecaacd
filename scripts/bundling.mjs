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
  supported: { 'regexp-unicode-property-escapes': false },
  plugins: [leaveOut],
};

/**
 * Node.js parses all of a script before it runs any, and these packages, which most runs never load, are most of the command line.
 * Each goes in as a string that is compiled on first use.
 */
const deferPackages = {
  name: 'defer-packages',
  setup(bundler) {
    bundler.onResolve(
      { filter: /^(yaml|marked|micromatch|gray-matter|@secretlint\/(core|secretlint-rule-preset-recommend))$/ },
      ({ path }) => ({ path, namespace: 'deferred' }),
    );
    bundler.onResolve({ filter: /^node:/, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /^/, namespace: 'deferred' }, async ({ path }) => {
      const {
        outputFiles: [{ text }],
      } = await build({ ...forNode, entryPoints: [path], write: false });
      return {
        contents: `require('node:vm').compileFunction(${JSON.stringify(text)}, ['module', 'exports', 'require'], { filename: '${path}' })(module, exports, require);`,
      };
    });
  },
};

export const withDeferredPackages = { ...forNode, plugins: [deferPackages] };
