/** Files for `machine()`: a repository whose index holds `names`. One that starts with `-` is outside a sparse checkout, one that ends in `@` is a submodule, and one in `->` a link. */
export const tracked = (...names) => ({ '.git/HEAD': 'ref: refs/heads/main\n', '.git/index': names.join('\n') });

/** Files for `machine()`: a history in which each key was renamed to its value, or deleted if that is null. */
export const removed = (fates) => ({ '.git/logs/HEAD': JSON.stringify(fates) });

/** Files for `machine()`: the texts that a file has had, the newest first. */
export const versions = (name, ...texts) => ({ [`.git/versions/${name}`]: JSON.stringify(texts) });

/** Git for the in-memory machine. It answers from what `tracked` and `removed` wrote, and from `excludesFile` in `~/.gitconfig`. */
export function gitOver(volume, home) {
  const read = (path) => (volume.existsSync(path) ? volume.readFileSync(path, 'utf8') : '');
  const entryOf = (line) => ({
    name: line.replace(/^-|->$/g, ''),
    kind: { '@': 'submodule', '>': 'link' }[line.at(-1)] ?? 'file',
    object: '',
    skipped: line.startsWith('-'),
  });
  const fatesIn = (checkout) => Object.entries(JSON.parse(read(`${checkout}/.git/logs/HEAD`) || '{}'));
  return {
    index: async (checkout) => read(`${checkout}/.git/index`).split('\n').filter(Boolean).map(entryOf),
    history: async (checkout) => ({
      removedFiles: async () => fatesIn(checkout).map(([name]) => name),
      async removals(names) {
        const asked = fatesIn(checkout).filter(([name]) => names.includes(name));
        return new Map(asked.map(([name, renamedTo]) => [name, { renamedTo: renamedTo ?? undefined }]));
      },
      versions: async (name) => JSON.parse(read(`${checkout}/.git/versions/${name}`) || '[]'),
      added: async () => new Set(),
    }),
    settings: async () => ({
      excludesFile: /excludesFile = (.*)/.exec(read(`${home}/.gitconfig`))?.[1].replace('~', home),
      files: [],
    }),
  };
}
