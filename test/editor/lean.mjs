// Options that make code-server cheaper for tests. Desktop VS Code ignores them, and runs the tests with everything on.

/** The looks, and the languages of memory files and settings. TypeScript's server, git and other grammars only cost time. */
const BASICS = ['theme-defaults', 'theme-seti', 'markdown-basics', 'prompt-basics', 'json'];

export const FOR_PAGES = { builtIns: BASICS, shortLived: true };

/** Also notebooks, and what answers for the same files as the extension does. */
export const FOR_HOST = {
  builtIns: [...BASICS, 'ipynb', 'markdown-language-features', 'json-language-features'],
  shortLived: true,
};
