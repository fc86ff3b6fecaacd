export const skillAt = (name, owner = '') => `${owner && `${owner}/`}.claude/skills/${name}/SKILL.md`;

export const withFields = (yaml, body = 'The body.') => `---\n${yaml}\n---\n${body}\n`;

export const skill = (more = '') => withFields(`description: Use it when asked${more && `\n${more}`}`);

export const subagent = (name, more = '') => skill(`name: ${name}${more && `\n${more}`}`);

export const manySkills = (count, description) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      skillAt(`s${100 + index}`),
      withFields(`description: ${description}`),
    ]),
  );

/** The plugin `kit@shop`, enabled in the project, with these files. */
export function plugin(files, settings = {}) {
  const marketplace = { source: { source: 'directory', path: '/home/dev/shop' }, installLocation: '/home/dev/shop' };
  return {
    '~/.claude/plugins/known_marketplaces.json': JSON.stringify({ shop: marketplace }),
    '~/shop/.claude-plugin/marketplace.json': JSON.stringify({
      name: 'shop',
      owner: { name: 'team' },
      plugins: [{ name: 'kit', source: './kit' }],
    }),
    '~/shop/kit/.claude-plugin/plugin.json': '{"name":"kit"}',
    '.claude/settings.json': JSON.stringify({ enabledPlugins: { 'kit@shop': true }, ...settings }, null, 2),
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`~/shop/kit/${name}`, text])),
  };
}
