// Lays out samples of plugins. A sample changes a sound plugin: each key replaces values in one of its files.
// { manifest, hooks, catalog, entry, files: others by their path,
//   marketplace: its name, source: where that is from, inPlace: whether it is a folder on this disk }
const PLUGINS = '/home/dev/.claude/plugins';
const SKILL = '---\ndescription: about lint\n---\nBody.\n';

/** As a value, it removes its key. */
export const ABSENT = '(absent)';

const asText = (value) =>
  typeof value === 'string' ? value : JSON.stringify(value, (_, it) => (it === ABSENT ? undefined : it));

function filesOf({ manifest, hooks, catalog, entry, files }, { name, marketplace }) {
  const plugins = [{ name, source: './kit', ...entry }];
  const ofPlugin = { '.claude-plugin/plugin.json': { name, ...manifest }, 'skills/lint/SKILL.md': SKILL, ...files };
  if (hooks !== undefined) ofPlugin['hooks/hooks.json'] = hooks;
  return [
    ['.claude-plugin/marketplace.json', { name: marketplace, owner: { name: 'team' }, plugins, ...catalog }],
    ...Object.entries(ofPlugin).map(([path, content]) => [`kit/${path}`, content]),
  ];
}

/** A case in which all the samples are installed and enabled, and the id of each. */
export function pluginSamplesCase(samples) {
  const [files, known, installed, enabledPlugins] = [{}, {}, {}, {}];
  const ids = samples.map((sample, index) => {
    const { marketplace = `shop${index}`, inPlace, source = { source: 'github', repo: 'team/shop' } } = sample;
    const name = `kit${index}`;
    const id = `${name}@${marketplace}`;
    const installLocation = `${PLUGINS}/marketplaces/${marketplace}`;
    for (const [path, content] of filesOf(sample, { name, marketplace }))
      files[`${installLocation}/${path}`] = asText(content);
    known[marketplace] = {
      source: inPlace ? { source: 'directory', path: installLocation } : source,
      installLocation,
      lastUpdated: '2026-01-01T00:00:00Z',
    };
    installed[id] = [{ scope: 'user', installPath: `${installLocation}/kit` }];
    enabledPlugins[id] = true;
    return id;
  });
  files[`${PLUGINS}/known_marketplaces.json`] = asText(known);
  files[`${PLUGINS}/installed_plugins.json`] = asText({ version: 2, plugins: installed });
  files['/home/dev/.claude/settings.json'] = asText({ enabledPlugins });
  return { spec: { cwd: '/home/dev/app', files }, ids };
}
