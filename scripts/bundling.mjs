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

export const common = { bundle: true, minify: true, metafile: true, legalComments: 'none', logLevel: 'warning', logOverride: { 'direct-eval': 'silent' } };
// jsonc-parser's main build cannot be bundled.
export const forNode = { ...common, platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'], plugins: [leaveOut] };
