import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const OUTER_LAYERS = ['present', 'node', 'editor', 'cli', 'webview'];
const ENGINE_LAYERS = ['model', 'parse', 'load', 'resolve', 'project', 'refactor', 'checks'];
const HOST_MODULES = '^(vscode|node:(?!path$|vm$|crypto$).*)$';

/** Keeps the code in `folder` from importing the given layers and modules. */
function forbid(folder, layers, modules) {
  const patterns = [{ regex: `^\\..*/(${layers.join('|')})/` }, ...(modules ? [{ regex: modules }] : [])];
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'media'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/editor/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  { files: ['src/engine/**'], rules: { 'no-restricted-globals': ['error', 'process'] } },
  ENGINE_LAYERS.map((layer, index) =>
    forbid(`engine/${layer}`, [...ENGINE_LAYERS.slice(index + 1), ...OUTER_LAYERS], HOST_MODULES),
  ),
  forbid('present', ['node', 'editor', 'cli', 'webview'], HOST_MODULES),
  forbid('webview', ['node', 'editor', 'cli'], HOST_MODULES),
  forbid('node', ['editor', 'cli', 'webview'], '^vscode$'),
  forbid('cli', ['editor', 'webview'], '^vscode$'),
  forbid('editor', ['cli']),
);
