// The editor's own extensions that the tests get in code-server. The others, such as TypeScript's server and most
// grammars, would only cost time. Desktop VS Code runs the tests with all of them.

/** The looks, and the languages of memory files and settings. */
export const FOR_PAGES = ['theme-defaults', 'theme-seti', 'markdown-basics', 'prompt-basics', 'json'];

/** Also notebooks, and what answers for the same files as the extension does. */
export const FOR_HOST = [...FOR_PAGES, 'ipynb', 'markdown-language-features', 'json-language-features'];
