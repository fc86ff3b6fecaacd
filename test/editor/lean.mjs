// Options that make code-server cheaper for tests. Desktop VS Code ignores them, and runs the tests with everything on.

/** The looks, and the languages of memory files and settings. TypeScript's server, git and other grammars only cost time. */
const BASICS = ['theme-defaults', 'theme-seti', 'markdown-basics', 'prompt-basics', 'json'];

/** Work of the editor's own that no test looks at. To forward ports, it keeps reading every process of the machine. */
const settings = {
  'remote.autoForwardPorts': false,
  'editor.accessibilitySupport': 'off',
  'editor.colorDecorators': false,
  'editor.folding': false,
  'editor.bracketPairColorization.enabled': false,
  'editor.wordBasedSuggestions': 'off',
  'workbench.editor.languageDetection': false,
  'scm.diffDecorations': 'none',
};

export const FOR_PAGES = { builtIns: BASICS, shortLived: true, settings };

/** Also notebooks, and what answers for the same files as the extension does. */
export const FOR_HOST = {
  builtIns: [...BASICS, 'ipynb', 'markdown-language-features', 'json-language-features'],
  shortLived: true,
  settings,
};
