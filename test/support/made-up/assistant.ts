// A small assistant that nobody makes, to prove the boundary. It reads QUILL.md at launch,
// and a rule of .quill/rules with a file that its `paths:` match, as plain globs from the launch folder.
import micromatch from 'micromatch';
import { tokensOf } from '../../../src/formats/document';
import { findMarkdownFiles } from '../../../src/formats/markdown-files';
import { VERBATIM } from '../../../src/formats/verbatim-document';
import { matchesFile } from '../../../src/workspace/patterns/matcher';

export const QUILL_LAYOUT = {
  instructions: ['QUILL.md', 'QUILL.mine.md', '.quill/rules/'],
  settings: ['.quill/'],
  personalNames: ['QUILL.mine.md'],
  credentialName: /^quill-keys\.json$/,
};

const GLOBS = {
  name: 'quill',
  matcher: (lines) => ({ literals: [[]], inFolder: () => (file) => micromatch.isMatch(file, lines, { dot: true }) }),
  flawOf: ({ text }) =>
    text.startsWith('/') ? { why: 'a pattern cannot start with /', better: text.slice(1), isCertain: true } : undefined,
  literal: (path) => path,
  anchored: (pattern) => pattern,
};

async function readInstruction({ disk, folder }, path) {
  const read = (await disk.read(path, VERBATIM)).value;
  if (!read) return [];
  const document = { ...read, patterns: read.patterns.map((it) => ({ ...it, lines: [it.text] })) };
  const source = { path, scope: path.endsWith('.mine.md') ? 'local' : 'project', folder };
  return [{ source, document, tokens: tokensOf(read), when: read.patterns.length ? 'pattern' : 'launch' }];
}

function entryOf({ disk, folder }, { source: { path, scope }, document, tokens, when }) {
  const code = when === 'launch' ? 'always' : 'matches';
  return {
    path,
    scope,
    name: disk.paths.relative(folder, path),
    kind: when === 'launch' ? 'instructions' : 'rule',
    why: { code, short: code, sentence: code },
    isFile: true,
    when: when === 'launch' ? 'launch' : 'read',
    text: document.text,
    tokens,
  };
}

function rulesFor({ instructions }, file) {
  const matches = ({ document }) => matchesFile(GLOBS.matcher(document.patterns.map(({ text }) => text)), file);
  return instructions.filter((it) => it.when === 'pattern' && matches(it));
}

export const quill = {
  id: 'quill',
  name: 'Quill',
  layout: QUILL_LAYOUT,
  words: { noun: 'attachment', participle: 'attached', gerund: 'attaching' },

  async launch(site) {
    const { disk, folder } = site;
    const rules = await findMarkdownFiles(disk, disk.paths.resolve(folder, '.quill/rules'));
    const mainFiles = ['QUILL.md', 'QUILL.mine.md'].map((name) => disk.paths.child(folder, name));
    const read = await Promise.all(
      [...mainFiles, ...rules.map(({ path }) => path)].map((it) => readInstruction(site, it)),
    );
    return { ...site, patterns: GLOBS, instructions: read.flat() };
  },

  async stack(launch, { file, viewpoint = { kind: 'main' } }) {
    const { disk, folder, instructions } = launch;
    const matching = file ? rulesFor(launch, disk.paths.relative(folder, file)) : [];
    const loaded = [...instructions.filter(({ when }) => when === 'launch'), ...matching];
    const why = { code: 'no-match', short: 'no match', sentence: 'no pattern matches' };
    return {
      assistant: 'quill',
      launchFolder: folder,
      file,
      fileIsOutside: false,
      viewpoint,
      loaded: loaded.map((it) => entryOf(launch, it)),
      notLoaded: instructions
        .filter((it) => !loaded.includes(it))
        .map((it) => ({ ...entryOf(launch, it), why, isMistake: false })),
      listed: [],
      hooks: [],
      undetermined: [],
    };
  },

  viewpoints: async () => [{ viewpoint: { kind: 'main' }, label: 'Quill' }],

  mainFiles: async ({ disk, folder }) => [{ scope: 'project', path: disk.paths.child(folder, 'QUILL.md') }],

  inventory: async (launch) => ({ launch, instructions: launch.instructions }),

  coverage: (launch) => ({
    of: async ({ relative, files }) =>
      files.map((name) => ({
        parts: rulesFor(launch, relative + name).map((it) => entryOf(launch, it)),
        undetermined: false,
      })),
  }),
};
