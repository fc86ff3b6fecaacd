import fs from 'node:fs';

const PACKAGES = 50;
const FILES_PER_FOLDER = 20;
const EXTENSIONS = ['ts', 'tsx', 'test.ts', 'css', 'json'];

function ruleText(index, packages) {
  const area = `packages/p${index % packages}`;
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

export function fileAt(index, packages = PACKAGES) {
  const folder = Math.floor(index / FILES_PER_FOLDER);
  const inPackage = Math.floor(folder / packages);
  const name = `f${index % FILES_PER_FOLDER}.${EXTENSIONS[index % EXTENSIONS.length]}`;
  return `packages/p${folder % packages}/src/g${Math.floor(inPackage / 10)}/m${inPackage % 10}/${name}`;
}

/** Every other one imports the guide that some rules import too. */
function packageText(index) {
  const guide = index % 2 ? '\n@../../docs/guide.md\n' : '';
  return `# Package ${index}\n\nIt starts at \`packages/p${index}/src/g0/m0/f0.ts\`.\n${guide}`;
}

const skillText = (index) =>
  `---\nname: skill-${index}\ndescription: Releases package ${index}. Use it when asked to publish, tag or ship that package.\n---\n\n` +
  '1. Run the tests.\n2. Raise the version.\n3. Write the changelog.\n\n'.repeat(60);

/** A monorepo with rules of about 10 KB, nine in ten scoped, one in seven with an `@` in it. */
export function generateProject(sandbox, { rules, files, packages = PACKAGES, memoryEvery = 5, skills = 0 }) {
  const write = (name, text) => sandbox.write({ [name]: text });
  sandbox.git('init', '--initial-branch=main');
  write('.gitignore', 'dist/\n*.log\n');
  write('CLAUDE.md', '# Large\n\n@docs/guide.md\n');
  write('docs/guide.md', 'A guide.\n');
  for (let index = 0; index < rules; index++) write(`.claude/rules/rule-${index}.md`, ruleText(index, packages));
  for (let index = 0; index < skills; index++) write(`.claude/skills/skill-${index}/SKILL.md`, skillText(index));
  for (let index = 0; index < packages; index += memoryEvery) write(`packages/p${index}/CLAUDE.md`, packageText(index));
  for (let index = 0; index < files; index++) {
    if (index % FILES_PER_FOLDER) fs.writeFileSync(sandbox.at(fileAt(index, packages)), '');
    else write(fileAt(index, packages), '');
  }
  return sandbox;
}

/** Three commits, in which a file that instructions name is renamed, and then an edit of a rule that is not committed. */
export function withHistory(sandbox) {
  const commit = (message) => {
    sandbox.git('add', '--all');
    sandbox.git('-c', 'gc.auto=0', 'commit', '--quiet', `--message=${message}`);
  };
  sandbox.write({ [fileAt(0)]: 'export const first = 0;\n' });
  commit('Start');
  sandbox.git('mv', fileAt(0), fileAt(0).replace('f0.ts', 'index.ts'));
  commit('Rename');
  sandbox.write({ 'docs/guide.md': 'A longer guide.\n' });
  commit('Explain');
  fs.appendFileSync(sandbox.at('.claude/rules/rule-1.md'), 'One more line.\n');
  return sandbox;
}

/** What Codex reads: the same project, with a configuration and two AGENTS.md files. */
export function withCodex(sandbox) {
  sandbox.write({
    '~/.codex/config.toml': `[projects.${JSON.stringify(sandbox.project)}]\ntrust_level = "trusted"\n`,
    'AGENTS.md': ruleText(9, PACKAGES),
    'packages/p0/AGENTS.md': packageText(0),
  });
  return sandbox;
}
