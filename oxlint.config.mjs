import { defineConfig } from 'oxlint';

// Each imports only from those before it.
const LAYERS = ['base', 'workspace', 'formats', 'model', 'assistants', 'analysis', 'features', 'service', 'hosts'];
const ENGINE_LAYERS = ['workspace', 'formats', 'assistants', 'analysis', 'features'];
const HOSTS = ['cli', 'lsp', 'vscode', 'webview'];

const modules = (regex, message) => ({ regex, message });
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });

const NO_EDITOR = modules('^vscode(-languageclient.*)?$', 'Only hosts/vscode knows the editor.');
const NO_PROTOCOL = modules('^vscode-language', 'Only the hosts know the protocol.');
const NO_MACHINE = {
  group: ['node:*', 'node:*/**', '!node:path', '!node:crypto', '!node:buffer'],
  message: 'Reach the machine through workspace.',
};
const NO_ENGINE = folders(ENGINE_LAYERS, 'A host asks the service.');

const restrict = (folder, ...patterns) => ({
  files: [`src/${folder}/**`],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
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

const setTo = (level, names) => Object.fromEntries(names.map((name) => [name, level]));
const typescript = (names) => names.map((name) => `typescript/${name}`);

// With the correctness category, these make up the recommended sets of ESLint and typescript-eslint.
const FOR_ALL = [
  'no-case-declarations',
  'no-empty',
  'no-fallthrough',
  'no-prototype-builtins',
  'no-regex-spaces',
  'no-unexpected-multiline',
  'no-useless-assignment',
  'preserve-caught-error',
];
const FOR_JAVASCRIPT = ['no-redeclare', 'no-undef'];
const FOR_TYPESCRIPT = [
  'no-array-constructor',
  'no-var',
  'prefer-const',
  'prefer-rest-params',
  'prefer-spread',
  ...typescript([
    'ban-ts-comment',
    'no-empty-object-type',
    'no-explicit-any',
    'no-namespace',
    'no-require-imports',
    'no-unnecessary-type-constraint',
    'no-unsafe-function-type',
  ]),
];
const WITH_TYPES = typescript([
  'await-thenable',
  'no-array-delete',
  'no-base-to-string',
  'no-duplicate-type-constituents',
  'no-floating-promises',
  'no-for-in-array',
  'no-implied-eval',
  'no-misused-promises',
  'no-redundant-type-constituents',
  'no-unnecessary-type-assertion',
  'no-unsafe-argument',
  'no-unsafe-assignment',
  'no-unsafe-call',
  'no-unsafe-enum-comparison',
  'no-unsafe-member-access',
  'no-unsafe-return',
  'no-unsafe-unary-minus',
  'only-throw-error',
  'prefer-promise-reject-errors',
  'require-await',
  'restrict-plus-operands',
  'restrict-template-expressions',
  'unbound-method',
]);
const NOT_RECOMMENDED = typescript([
  'no-meaningless-void-operator',
  'no-misused-spread',
  'no-useless-default-assignment',
  'require-array-sort-compare',
]);

export default defineConfig({
  ignorePatterns: ['media'],
  plugins: ['typescript'],
  jsPlugins: ['./scripts/lint-rules.mjs'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  env: { builtin: true, node: true },
  rules: {
    ...setTo('error', FOR_ALL),
    ...setTo('off', [...WITH_TYPES, ...NOT_RECOMMENDED]),
    complexity: ['error', 15],
    'no-nested-ternary': 'error',
    // With options, a leading underscore excuses nothing.
    'no-unused-vars': ['error', { args: 'after-used' }],
  },
  overrides: [
    { files: ['**/*.{js,mjs,cjs}'], rules: setTo('error', FOR_JAVASCRIPT) },
    { files: ['**/*.ts'], rules: setTo('error', FOR_TYPESCRIPT) },
    { files: ['test/editor/**'], env: { mocha: true } },
    {
      files: ['src/**'],
      rules: {
        ...setTo('error', WITH_TYPES),
        'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
        'typescript/no-non-null-assertion': 'error',
      },
    },
    {
      files: ['src/{base,formats,model,assistants,analysis,features,service}/**'],
      rules: { 'no-restricted-globals': ['error', 'process'] },
    },
    {
      files: ['src/**'],
      excludeFiles: ['src/base/cache.ts'],
      rules: {
        'own/no-restricted-syntax': [
          'error',
          { selector: 'NewExpression[callee.name=/^Weak(Map|Ref)$/]', message: 'Keep values through base/cache.ts.' },
          {
            selector: 'TSAsExpression > TSTypeReference[typeName.name="Plan"]',
            message: 'Only the judge makes a plan.',
          },
        ],
      },
    },
    // Its private member is never read: it keeps other objects from passing as a plan.
    { files: ['src/model/plan.ts'], rules: { 'no-unused-private-class-members': 'off' } },
    ...LAYERS.slice(0, -1).map(layerRules),
    restrict('hosts/cli', NO_ENGINE, NO_EDITOR, folders(['vscode', 'webview'])),
    restrict('hosts/lsp', NO_ENGINE, NO_EDITOR, folders(HOSTS)),
    restrict('hosts/vscode', NO_ENGINE, onlyTypesOf('service', 'cli', 'webview')),
    restrict('hosts/webview', NO_ENGINE, NO_EDITOR, NO_MACHINE, onlyTypesOf('service', ...HOSTS)),
  ],
});
