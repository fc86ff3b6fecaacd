import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Each imports only from those before it.
const LAYERS = ['base', 'workspace', 'formats', 'model', 'assistants', 'analysis', 'features', 'service', 'hosts'];
const ENGINE_LAYERS = ['workspace', 'formats', 'assistants', 'analysis', 'features'];
const HOSTS = ['cli', 'lsp', 'vscode', 'webview'];

const modules = (regex, message) => ({ regex, message });
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });

const NO_EDITOR = modules('^vscode(-languageclient.*)?$', 'Only hosts/vscode knows the editor.');
const NO_PROTOCOL = modules('^vscode-language', 'Only the hosts know the protocol.');
const NO_MACHINE = modules('^node:(?!path$|crypto$|buffer$)', 'Reach the machine through workspace.');
const NO_ENGINE = folders(ENGINE_LAYERS, 'A host asks the service.');

const restrict = (folder, ...patterns) => ({
  files: [`src/${folder}/**`],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

// What follows from one assistant's rules stays in that assistant's folders.
const NO_ASSISTANT = modules('/assistants/[^/]+/', 'Go through the Assistant and Feature interfaces.');

function layerRules(layer, index) {
  const later = folders(LAYERS.slice(index + 1), 'A layer imports only from those before it.');
  const forbidden = [later, NO_EDITOR, NO_PROTOCOL];
  if (layer !== 'workspace') forbidden.push(NO_MACHINE);
  if (layer === 'analysis') forbidden.push(NO_ASSISTANT);
  return restrict(layer, ...forbidden);
}

const onlyTypesOf = (...names) => ({ ...folders(names, 'This runs in another process.'), allowTypeImports: true });

export default defineConfig(
  { ignores: ['**/dist', '.vscode-test', 'media'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { complexity: ['error', 15], 'no-nested-ternary': 'error' },
  },
  { files: ['test/editor/**'], languageOptions: { globals: globals.mocha } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  {
    files: ['src/{base,formats,model,assistants,analysis,features,service}/**'],
    rules: { 'no-restricted-globals': ['error', 'process'] },
  },
  {
    files: ['src/**'],
    ignores: ['src/base/cache.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name=/^Weak(Map|Ref)$/]', message: 'Keep values through base/cache.ts.' },
        { selector: 'TSAsExpression > TSTypeReference[typeName.name="Plan"]', message: 'Only the judge makes a plan.' },
      ],
    },
  },
  LAYERS.slice(0, -1).map(layerRules),
  restrict('hosts/cli', NO_ENGINE, NO_EDITOR, folders(['vscode', 'webview'])),
  restrict('hosts/lsp', NO_ENGINE, NO_EDITOR, folders(HOSTS)),
  restrict('hosts/vscode', NO_ENGINE, onlyTypesOf('service', 'cli', 'webview')),
  restrict('hosts/webview', NO_ENGINE, NO_EDITOR, NO_MACHINE, onlyTypesOf('service', ...HOSTS)),
);
