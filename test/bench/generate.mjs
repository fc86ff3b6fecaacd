import fs from 'node:fs';

const PACKAGES = 50;
const FILES_PER_FOLDER = 20;
const EXTENSIONS = ['ts', 'tsx', 'test.ts', 'css', 'json'];

function ruleText(index) {
  const area = `packages/p${index % PACKAGES}`;
  const patterns = [
    [`${area}/**`],
    [`${area}/src/**/*.{ts,tsx}`, `${area}/**/*.css`],
    [`**/m${index % 10}/*.test.ts`, `${area}/src/g0/**`],
  ][index % 3];
  const frontMatter =
    index % 10 === 9
      ? ''
      : `---\ndescription: Rule ${index}\npaths:\n${patterns.map((pattern) => `  - "${pattern}"\n`).join('')}---\n\n`;
  const section = (number) =>
    `## Topic ${number}\n\nKeep **each** handler of area ${index} small, and name it after what it does; see [the guide](docs/guide.md).\n\n` +
    '- Prefer `const` to `let`, and return early.\n- Errors carry a code and a message.\n- Tests stand beside the code.\n\n```ts\nexport const limit = 10;\n```\n\n';
  const mention = index % 7 === 0 ? 'Types come from @types/node, and the terms are in @../../docs/guide.md\n\n' : '';
  return (
    frontMatter + Array.from({ length: 38 }, (_, number) => section(number) + (number === 19 ? mention : '')).join('')
  );
}

export const fileAt = (index) => {
  const folder = Math.floor(index / FILES_PER_FOLDER);
  const inPackage = Math.floor(folder / PACKAGES);
  return `packages/p${folder % PACKAGES}/src/g${Math.floor(inPackage / 10)}/m${inPackage % 10}/f${index % FILES_PER_FOLDER}.${EXTENSIONS[index % EXTENSIONS.length]}`;
};

/** A monorepo with rules of about 10 KB, nine in ten scoped, one in seven with an `@` in it. */
export function generateProject(sandbox, { rules, files }) {
  sandbox.write({
    '.git/HEAD': '',
    '.gitignore': 'dist/\n*.log\n',
    'CLAUDE.md': '# Large\n\n@docs/guide.md\n',
    'docs/guide.md': 'A guide.\n',
  });
  for (let index = 0; index < rules; index++) sandbox.write({ [`.claude/rules/rule-${index}.md`]: ruleText(index) });
  for (let index = 0; index < PACKAGES; index += 5)
    sandbox.write({ [`packages/p${index}/CLAUDE.md`]: `# Package ${index}\n` });
  for (let index = 0; index < files; index++) {
    if (index % FILES_PER_FOLDER) fs.writeFileSync(sandbox.at(fileAt(index)), '');
    else sandbox.write({ [fileAt(index)]: '' });
  }
  return sandbox;
}
