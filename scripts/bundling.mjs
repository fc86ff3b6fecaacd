import fs from 'node:fs';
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
    // secretlint's tracing loads Node's terminal modules.
    bundler.onResolve({ filter: /^debug$/ }, ({ importer }) =>
      importer.includes('secretlint') ? replaced('export default () => () => {};') : undefined,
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
  unbash: 'cli-shell',
  '@secretlint/core': 'cli-secretlint',
  '@secretlint/secretlint-rule-preset-recommend': 'cli-secretlint-rules',
  'vscode-languageserver/node': 'cli-language-server',
};

/** JSON behind an `import()` stays JSON, which is quicker to parse than a script. */
const copyData = {
  name: 'copy-data',
  setup(bundler) {
    bundler.onResolve({ filter: /\.json$/ }, ({ kind, path: name, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const dist = path.dirname(bundler.initialOptions.outfile);
      const copy = `cli-${path.basename(name)}`;
      fs.mkdirSync(dist, { recursive: true });
      fs.writeFileSync(path.join(dist, copy), JSON.stringify(JSON.parse(fs.readFileSync(path.join(resolveDir, name)))));
      return { path: `./${copy}`, external: true };
    });
  },
};

/**
 * Code that cannot wait for an `import()` names these, and most runs never call them. So a stand-in loads the chunk when
 * one of its exports is first used.
 */
const STAND_INS = {
  marked: (chunk) => `module.exports = {
    get Lexer() { return ${chunk}.Lexer; },
    get getDefaults() { return ${chunk}.getDefaults; },
  };`,
  'gray-matter': (chunk) => `export default Object.assign((...args) => ${chunk}(...args), {
    stringify: (...args) => ${chunk}.stringify(...args),
  });`,
};

const leaveChunksOut = {
  name: 'leave-chunks-out',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path: name }) => {
      // The package's two entries have to be one copy.
      const chunk = CHUNKS[name === 'vscode-languageserver' ? `${name}/node` : name];
      if (name in STAND_INS) return { path: name, namespace: 'stand-in' };
      return chunk && { path: `./${chunk}.js`, external: true };
    });
    bundler.onResolve({ filter: /^/, namespace: 'stand-in' }, ({ path: name }) => ({ path: name, external: true }));
    bundler.onLoad({ filter: /^/, namespace: 'stand-in' }, ({ path: name }) => ({
      contents: STAND_INS[name](`require('./${CHUNKS[name]}.js')`),
    }));
  },
};

const REGISTRIES = /(cli.main|service.service|service.scans|features.assistants|git.program)\.ts$/;
const ASKED_BY_EXPLAIN = ['./explain', './stack', '../analysis/masking', './plumbing', './run'];

/** Leaves out the other commands, topics and assistants, and the scan and git's history, which a stack never needs. */
const onlyExplain = (assistant) => ({
  name: 'only-explain',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, importer, path: name }) => {
      const isRegistered = kind === 'dynamic-import' && REGISTRIES.test(importer);
      const isAsked = ASKED_BY_EXPLAIN.includes(name) || name === `../assistants/${assistant}/assistant`;
      return isRegistered && !isAsked ? { path: name, external: true } : undefined;
    });
  },
});

/** esbuild leaves other scripts in regular expressions as they are, and one such character doubles a script in memory. */
function escapeToAscii(file) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/[\u0080-\uFFFF]/g, escape));
}

/**
 * Our own code is one chunk, in which whatever is behind an `import()` runs on first use: split further, each file costs more
 * than it saves. Plain `explain`, whose start counts most, has a chunk of its own with only what it needs,
 * for each assistant that has to read every rule.
 */
export function buildCommandLine(dist) {
  const packages = Object.entries(CHUNKS).map(([name, chunk]) => ({ in: name, out: chunk }));
  const ownCode = async (name, ...plugins) => {
    const outfile = path.join(dist, name);
    const result = await build({ ...forNode, entryPoints: ['src/hosts/cli/main.ts'], outfile, plugins });
    escapeToAscii(outfile);
    return result;
  };
  return Promise.all([
    build({
      ...forNode,
      entryPoints: ['src/hosts/cli/start.ts'],
      outfile: path.join(dist, 'cli.js'),
      banner: { js: '#!/usr/bin/env node' },
    }),
    ownCode('cli-main.js', leaveChunksOut, copyData),
    ownCode('cli-explain.js', leaveChunksOut, copyData, onlyExplain('claude-code')),
    ownCode('cli-explain-copilot.js', leaveChunksOut, copyData, onlyExplain('copilot')),
    build({ ...forNode, entryPoints: packages, outdir: dist }),
  ]);
}
