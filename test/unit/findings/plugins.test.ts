import { describe, expect, test } from 'vitest';
import { repositoryEngine } from '../../../src/analysis/findings/repository-engine';
import { claudeCode } from '../../../src/assistants/claude-code/assistant';
import { describeFindings } from '../../support/findings';
import { APP, GIT, HOME, machine, short } from '../../support/machine';
import { findingsOf } from '../../support/plans';
import { plugin, skill, skillAt, withFields } from '../../support/skills';

const json = (value) => JSON.stringify(value, null, 2);
const MANIFEST = 'kit/.claude-plugin/plugin.json';
const CATALOG = '.claude-plugin/marketplace.json';
const HOOKS = 'kit/hooks/hooks.json';
const HANDLER = { type: 'command', command: 'true' };
const manifest = (values = {}) => ({ [MANIFEST]: json({ name: 'kit', ...values }) });
const catalog = (values = {}) =>
  json({ name: 'shop', owner: { name: 'team' }, plugins: [{ name: 'kit', source: './kit' }], ...values });

describeFindings(
  {
    'plugin-rejected': [
      [manifest({ version: 1 }), '  "version": 1'],
      [{ [MANIFEST]: '{\n"name": "kit"\n"version": "1"\n}' }, '"version": "1"'],
      [manifest({ commands: { go: { source: 'go.md' } } }), '      "source": "go.md"'],
      [{ ...manifest(), [HOOKS]: json({ hooks: { PreToolUse: 'x.sh' } }) }, '    "PreToolUse": "x.sh"'],
      [{ ...manifest(), [HOOKS]: json({ Stop: [{ hooks: [HANDLER] }] }) }, '{'],
      [{ [CATALOG]: catalog(), [HOOKS]: json({ hooks: [] }) }, '  "hooks": []'],
      [{ [CATALOG]: catalog({ owner: 'team' }) }, '  "owner": "team",'],
      [{ [CATALOG]: catalog({ name: 'claude-plugins' }) }, '  "name": "claude-plugins",'],
    ],
    'plugin-skill-misplaced': [
      [{ ...manifest(), 'kit/skills/web/css/SKILL.md': skill(), 'kit/skills/web/html/SKILL.md': skill() }],
      [{ ...manifest(), 'kit/skills/SKILL.md': skill(), 'kit/skills/css/SKILL.md': skill() }],
      [{ ...manifest(), 'kit/skills/css/skill.md': skill() }],
    ],
    'skill-override-ignored': [
      [plugin({ 'skills/a/SKILL.md': skill() }, { skillOverrides: { 'kit:a': 'off' } }), '    "kit:a": "off"'],
      [plugin({ 'skills/a/SKILL.md': skill() }, { skillOverrides: { a: 'name-only' } })],
    ],
    'skill-listed-twice': [[{ ...plugin({ 'skills/a/SKILL.md': skill() }), [skillAt('a')]: skill() }]],
  },
  {
    'plugin-rejected': [
      manifest({ author: 'team', keywords: 'a, b', commands: { go: { source: './go.md' } } }),
      manifest({ lspServers: { go: { command: '/opt/my tools/gopls', extensionToLanguage: { '.go': 'go' } } } }),
      { [`test/fixtures/${MANIFEST}`]: '{' },
      { [CATALOG]: catalog({ name: 'claude-plugins-official' }) },
    ],
    'plugin-skill-misplaced': [
      {
        ...manifest({ skills: ['./skills/web'] }),
        'kit/skills/web/css/SKILL.md': skill(),
        'kit/skills/drafts/a/SKILL.md': skill(),
      },
      { ...manifest(), 'kit/skills/a/SKILL.md': skill(), 'kit/skills/a/examples/b/SKILL.md': skill() },
    ],
    'skill-override-ignored': [
      { ...plugin({ 'skills/a/SKILL.md': skill() }, { skillOverrides: { a: 'off' } }), [skillAt('a')]: skill() },
    ],
    'skill-listed-twice': [
      { ...plugin({ 'skills/a/SKILL.md': skill() }), [skillAt('a')]: withFields('description: Other', 'Other.') },
    ],
  },
);

describe('an installed plugin', () => {
  const PLUGINS = `${HOME}/.claude/plugins`;
  const SHOP = `${PLUGINS}/marketplaces/shop`;
  const INSTALLS = `${PLUGINS}/installed_plugins.json`;
  const SETTINGS = '~/.claude/settings.json';
  const cached = (version) => `${PLUGINS}/cache/shop/kit/${version}`;
  const copy = (folder, version) => ({ [`${folder}/.claude-plugin/plugin.json`]: json({ name: 'kit', version }) });
  const installs = (...records) => ({
    [INSTALLS]: json({
      version: 2,
      plugins: { 'kit@shop': records.map((it) => ({ scope: 'user', installPath: cached('1.9.0'), ...it })) },
    }),
  });
  const known = (source, installLocation) => ({
    [`${PLUGINS}/known_marketplaces.json`]: json({ shop: { source, installLocation } }),
  });
  const SOUND = {
    ...GIT,
    ...known({ source: 'github', repo: 'team/shop' }, SHOP),
    ...installs({}),
    ...copy(cached('1.9.0'), '1.9.0'),
    [`${SHOP}/${CATALOG}`]: catalog(),
    [SETTINGS]: json({ enabledPlugins: { 'kit@shop': true } }),
  };
  const NOT_LOADED = `plugin-not-loaded ${SETTINGS}`;

  test.each([
    [[], [], {}],
    [[], [], copy(`${SHOP}/kit`, '1.8.10')],
    [['switched-off'], [], { [SETTINGS]: json({ enabledPlugins: { 'kit@shop': false } }) }],
    [['unknown-marketplace'], [NOT_LOADED], { [`${PLUGINS}/known_marketplaces.json`]: '{}' }],
    [['catalog-missing'], [NOT_LOADED], known({ source: 'github', repo: 'team/shop' }, '/srv/gone')],
    [['not-in-catalog'], [NOT_LOADED], { [`${SHOP}/${CATALOG}`]: catalog({ plugins: [] }) }],
    [['not-installed'], [NOT_LOADED], installs()],
    [['installed-elsewhere'], [NOT_LOADED], installs({ scope: 'local', projectPath: '/srv/other' })],
    [
      ['plugin-files-missing'],
      [NOT_LOADED],
      { ...installs({ installPath: cached('2') }), [cached('2')]: { dir: true } },
    ],
    [['not-enabled'], [`plugin-not-loaded ${short(INSTALLS)}`], { [SETTINGS]: '{}' }],
    [['invalid-install-record'], [`plugin-rejected ${short(INSTALLS)}`], installs({ scope: 'global' })],
    [['invalid-catalog'], [`plugin-rejected ${short(SHOP)}/${CATALOG}`], { [`${SHOP}/${CATALOG}`]: '{}' }],
    [['cloned-plugin'], [], copy(`${PLUGINS}/kit`)],
    [
      ['cloned-plugin'],
      [`plugin-not-loaded ${short(PLUGINS)}/${MANIFEST}`],
      { ...copy(`${PLUGINS}/kit`), ...installs(), [SETTINGS]: '{}' },
    ],
    [['older-copy-live'], [`plugin-copy-not-live ${SETTINGS}`], copy(`${SHOP}/kit`, '1.10.0')],
    [
      ['other-copy-live'],
      [`plugin-copy-not-live ${SETTINGS}`],
      { ...installs({}, { scope: 'project', projectPath: APP, installPath: cached('2') }), ...copy(cached('2')) },
    ],
    [
      ['other-copy-live'],
      [`plugin-copy-not-live ${SETTINGS}`],
      {
        ...known({ source: 'directory', path: SHOP }, SHOP),
        ...copy(`${SHOP}/kit`),
        ...manifest(),
        [CATALOG]: catalog(),
      },
    ],
  ])('has the causes %j and the findings %j', async (causes, findings, files) => {
    const system = machine({ ...SOUND, ...files });
    const { notLoaded } = await claudeCode.stack(await system.launch(), {});
    expect(notLoaded.map(({ why }) => why.code)).toEqual(causes);
    expect((await findingsOf(system)).map(({ code, path }) => `${code} ${short(path)}`)).toEqual(findings);
  });

  test('is no finding of the repository, which cannot know what a person has installed', async () => {
    const system = machine({ ...GIT, '.claude/settings.json': SOUND[SETTINGS] });
    const engine = await repositoryEngine(system.engine, APP);
    expect([(await findingsOf(system)).length, (await findingsOf({ ...system, engine })).length]).toEqual([1, 0]);
  });
});
