import { describe, expect, test } from 'vitest';
import { Service } from '../../src/service/service';
import { absolute, APP, machine, short } from '../support/machine';

const facts = (count) =>
  'The shop sends an order to the queue, where a worker picks it up and bills it. '.repeat(count).trim();
const lines = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('\n');
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;
const tree = (remark = 'the handlers of one kind') =>
  fenced(`src/\n${lines(24, (n) => `├── part${n}.ts  # ${remark}`)}`);
const table = (rowOf) =>
  `| What | Why |\n| --- | --- |\n${lines(24, (n) => `| ${rowOf(n)} | Serves the orders of one shop |`)}`;
const ENDPOINTS = table((n) => `\`GET /shops/${n}\``);
const sources = (folder, count) => Array.from({ length: count }, (_, index) => [`${folder}/${index}.ts`, '']);
const PROJECT = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  ...Object.fromEntries([...sources('src/api', 3), ...sources('src/web', 7), ...sources('db', 2)]),
};
const memory = (section) => `# Shop\n\n## Tone\n\nBe brief.\n\n${section}\n`;

const TOUR = `## CI\n\n${facts(30)}`;
const RELEASE = `## Releasing\n\n1. ${facts(6)}\n2. ${facts(6)}\n3. ${facts(6)}`;
const HANDLERS = `## Handlers\n\n- \`src/api/0.ts\`: ${facts(6)}\n- \`src/api/1.ts\`: ${facts(6)}`;
const RECIPE = RELEASE.replace('Releasing', 'Adding database migrations');
const MINE = '## Set-up\n\n- The dump is in /Users/kim/dumps.\n- The SDK is in /Users/kim/sdk.';

function outline(files, file = 'CLAUDE.md') {
  const service = new Service({ machine: machine({ ...PROJECT, ...files }) });
  return service.ask('cost/outline', { launchFolder: APP, file: absolute(file) });
}
const stepsIn = async (files, file) => (await outline(files, file)).flatMap(({ steps }) => steps);
const stepsFor = (section, files) => stepsIn({ 'CLAUDE.md': memory(section), ...files });
const kindsFor = async (section, files) => (await stepsFor(section, files)).map(({ kind }) => kind);

describe('evidence gives a step', () => {
  test.each([
    ['most passages about a folder', HANDLERS, { kind: 'rule', patterns: ['src/api/**'], name: 'handlers' }],
    ['a folder in the heading', `## Routes (\`api/\`)\n\n${facts(12)}`, { kind: 'rule', patterns: ['src/api/**'] }],
    [
      'an order with a name in code',
      `## Routes (\`api/\`)\n\nWrap each in \`withUser\`. ${facts(12)}`,
      { kind: 'rule' },
    ],
    ['a release', RELEASE, { kind: 'skill', name: 'releasing', when: 'you prepare or publish a release' }],
    [
      'a release process',
      RELEASE.replace('Releasing', 'Release process'),
      { when: 'you prepare or publish a release' },
    ],
    ['a task in quotes', RELEASE.replace('Releasing', '"Cut a release"'), { when: 'you prepare or publish a release' }],
    ['a heading in another script', `## 目录结构\n\n${tree()}`, { path: absolute('docs/目录结构.md') }],
    ['a heading with marks on its letters', `## ढाँचा\n\n${tree()}`, { path: absolute('docs/ढाँचा.md') }],
    ['a word with two senses', RELEASE.replace('Releasing', 'Onboarding'), { when: 'you work on "Onboarding"' }],
    ['one word of a heading', RELEASE.replace('Releasing', 'Release banner'), { when: 'you work on "Release banner"' }],
    ['adding things of a rare kind', RECIPE, { kind: 'skill', when: 'you add database migrations' }],
    ['a recipe', RELEASE.replace('Releasing', 'Migration recipe'), { when: 'you add a migration' }],
    ['a rare kind of function', RELEASE.replace('Releasing', 'Adding builtin functions'), { kind: 'skill' }],
    ['a step with a ban on how to do it', `${RECIPE} Never write a migration that drops rows.`, { kind: 'skill' }],
    [
      'the cure for an error',
      `## Native modules\n\nIf you see this error, rebuild. ${facts(20)}`,
      { when: 'something fails and you do not know why' },
    ],
    ['a tree under standards', `## Standards\n\nBe tidy.\n\n### Files\n\n${tree()}`, { kind: 'docs' }],
    ['plans with demands', `## Future work\n\n- Threads must nest. ${facts(20)}`, { kind: 'docs' }],
    ['a timeline', TOUR.replace('CI', 'Development timeline'), { evidence: expect.stringContaining('history') }],
    ['a tour', TOUR, { kind: 'docs', path: absolute('docs/ci.md') }],
    ['a tour of the design', TOUR.replace('CI', 'Architecture'), { path: absolute('docs/architecture.md') }],
    ["one person's paths", MINE, { kind: 'local', saving: 0, loses: 'Everyone but you.' }],
  ])('%s', async (_title, section, step) => {
    expect(await stepsFor(section)).toMatchObject([step]);
    const fromWindows = `\uFEFF${memory(section).replaceAll('\n', '\r\n')}`;
    expect(await stepsIn({ 'CLAUDE.md': fromWindows })).toEqual(await stepsFor(section));
  });

  test.each([
    ['lists files', tree()],
    ['lists files', tree('the handlers ❌ TODO')],
    ['lists files', `**jobs/**: The workers\n\n${lines(24, (n) => `- \`part${n}.ts\`: the handlers of one kind`)}`],
    ['lists files', tree('处理一种订单的代码')],
    ['lists files', lines(24, (n) => `- \`part${n}.ts\`: the handlers of one kind`)],
    ['lists endpoints', `### Authentication\n\n${ENDPOINTS}`],
    ['lists variables', table((n) => `\`SHOP_${n}\` | 0 never deletes`)],
    ['lists schemas', fenced(lines(16, (n) => `CREATE TABLE shop${n} (id uuid NOT NULL);`))],
    ['lists links', lines(24, (n) => `- [Guide ${n}](https://example.com/${n})`)],
  ])('under any heading, a text that %s', async (shape, text) => {
    const evidence = `Most of it ${shape}, and it has no firm order.`;
    expect(await stepsFor(`## Odds\n\n${text}`)).toMatchObject([{ kind: 'docs', evidence }]);
  });

  test('a table of names, if its heading announces reference', async () => {
    const names = table((n) => `\`orders${n}\``);
    expect([await kindsFor(`## Core tables\n\n${names}`), await kindsFor(`## Key tools\n\n${names}`)]).toEqual([
      ['docs'],
      [],
    ]);
  });

  test('a list with ticks, if its heading says that they mark finished work', async () => {
    const ticks = lines(24, (n) => `- ✅ Validation of the form of shop ${n}`);
    expect([await kindsFor(`## Status\n\n${ticks}`), await kindsFor(`## Good code\n\n${ticks}`)]).toEqual([
      ['docs'],
      [],
    ]);
  });

  test('a diagram that is a part of a tour', async () => {
    const diagram = fenced(lines(30, (n) => `Shop ${n} → queue → worker`));
    const steps = await stepsFor(`## Architecture\n\nNever block.\n\n### Queue\n\n${diagram}`);
    expect(steps).toMatchObject([{ evidence: 'Most of it is a diagram, and it has no firm order.' }]);
  });

  test.each([
    ['Odds (block)', tree(), 'Never block.'],
    ['Odds (block)', tree(), '这是一个商店。'],
    ['Odds (block)', tree(), facts(2)],
    ['Odds (table)', ENDPOINTS, 'Never block.'],
    ['Odds (list)', lines(24, (n) => `- \`part${n}.ts\`: the handlers\n  of one kind`), 'Never block.'],
  ])('%s moves alone, and the orders beside it stay', async (title, block, order) => {
    const text = memory(`## Odds\n\n${order}\n\n${block}\n\n${order}`);
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const moving = (await outline({ 'CLAUDE.md': saved })).filter(({ steps }) => steps.length);
      expect(moving).toMatchObject([{ title, line: 11, steps: [{ path: absolute('docs/odds.md') }] }]);
    }
  });

  test.each([
    ['before', `Each part calls the next.\n\n${tree()}`],
    ['after', `${tree()}\n\nThe cache is off in development.`],
    ['in bold after', `${tree()}\n\n**The cache is off in development.**`],
  ])('a sentence %s a listing stays, whatever the heading announces', async (_where, text) => {
    const moving = (await outline({ 'CLAUDE.md': memory(`## Architecture\n\n${text}`) })).filter(
      ({ steps }) => steps.length,
    );
    expect(moving).toMatchObject([{ title: 'Architecture (block)' }]);
  });

  test('a list moves up to the entry that explains at length', async () => {
    const entries = lines(24, (n) => `- \`part${n}.ts\`: the handlers of one kind`);
    const service = new Service({
      machine: machine({ 'CLAUDE.md': memory(`## Layout\n\n${entries}\n- \`cloud/\`: ${facts(4)}`) }),
    });
    const { launch } = await service.ask('cost/rank', { launchFolder: APP, most: 9 });
    expect(JSON.stringify(launch).match(/"lastLine":\d+/g)).toEqual(['"lastLine":32']);
  });

  test.each([
    ['you look for where something is, or where a new file goes', tree()],
    ['you call, add or change an endpoint', ENDPOINTS],
    ['you use, set or add one of its variables', table((n) => `\`SHOP_${n}\``)],
    ['you write a query or change the schema', fenced(lines(16, (n) => `CREATE TABLE shop${n} (id uuid NOT NULL);`))],
  ])('what is listed gives the occasion, and not the heading: %s', async (when, text) => {
    for (const title of ['Odds', 'Architecture'])
      expect(await stepsFor(`## ${title}\n\n${text}`)).toMatchObject([{ when }]);
  });

  test('the ranking shows the step of a section that is most of its file, and of a block under the title', async () => {
    const ranked = async (text) => {
      const service = new Service({ machine: machine({ 'CLAUDE.md': text }) });
      const { launch } = await service.ask('cost/rank', { launchFolder: APP, most: 9 });
      return launch.sections.filter(({ steps }) => steps.length).map(({ section }) => section);
    };
    expect(await ranked(memory(`${TOUR}\n\n### Queue\n\nIt is short.`))).toEqual([{ title: 'CI', line: 7 }]);
    expect(await ranked(`# Shop\n\n${tree()}\n\n## Tone\n\nBe brief.\n`)).toEqual([
      { title: 'Shop (block)', line: 3, lastLine: 30 },
    ]);
  });

  test('a copy is removed, and its keeper is not', async () => {
    const copy = `## Money\n\n${facts(9)}`;
    const files = { 'CLAUDE.md': memory(copy), 'db/CLAUDE.md': `## Rows\n\nEach has an id.\n\n${copy}\n` };
    expect(await stepsIn(files, 'db/CLAUDE.md')).toMatchObject([{ kind: 'remove', path: absolute('CLAUDE.md') }]);
    expect(await stepsIn(files)).toEqual([]);
  });

  test('a subsection moves alone if an order stands beside it, and otherwise with its section', async () => {
    const moved = async (order) => {
      const sections = await outline({
        'CLAUDE.md': memory(`## Architecture\n\n${order}\n\n### Queue\n\n${tree()}`),
      });
      return sections.filter(({ steps }) => steps.length).map(({ title }) => title);
    };
    expect([await moved('Never block.'), await moved('It has parts:')]).toEqual([['Queue'], ['Architecture']]);
  });

  test('the parts of one reference share a page', async () => {
    const parts = ['Orders', 'Bills'].map((title) => `### ${title}\n\n${ENDPOINTS}`).join('\n\n');
    const steps = await stepsFor(`## Endpoints\n\nThey must be versioned.\n\n${parts}`);
    expect(steps.map(({ path }) => short(path))).toEqual(['docs/endpoints.md', 'docs/endpoints.md']);
  });

  test('no page takes the name of a file or of another page', async () => {
    const steps = await stepsFor(`${TOUR}\n\n${TOUR}`, { 'docs/CI.md': '' });
    expect(steps.map(({ path }) => short(path))).toEqual(['docs/ci-2.md', 'docs/ci-3.md']);
  });
});

test.each([
  ['security rules', `## Security rules\n\n1. ${facts(20)}\n2. ${facts(20)}\n3. ${facts(20)}`],
  ['a long text', `## Background\n\n${facts(90)}`],
  ['everyday commands', `## Build & Deploy\n\n1. \`npm test\` ${facts(9)}\n2. ${facts(9)}\n3. ${facts(9)}`],
  ['an everyday procedure', RELEASE.replace('Releasing', 'Adding a new feature')],
  ['a procedure with a ban', `${RELEASE}\n\nNever publish by yourself.`],
  ['a tour with an order', `${TOUR}\n\nHandlers must be pure.`],
  ['a tour in words that we cannot read', `## CI\n\n${'禁止直接访问数据库。'.repeat(40)}`],
  ['an order for callers', `## Routes (\`api/\`)\n\nCode that asks for one should check \`isOpen\`. ${facts(12)}`],
  [
    'a deployment that a push sets off',
    `${RELEASE.replace('Releasing', 'Deployment')}\n\n${fenced('git push  # auto-deploys')}`,
  ],
  ['a tree with a folder to ignore', `## Layout\n\n${tree().replace('one kind', 'old (ignore)')}`],
  ['a passing mention', `## Layers\n\n- src/api/ is thin.\n- ${facts(6)}\n- ${facts(6)}`],
  ['an order for every change', `${HANDLERS}\n- Every change needs tests.`],
  ['an order to go through a folder', `${HANDLERS}\n- Requests must go through src/api/.`],
  ['a heading that bans', HANDLERS.replace('Handlers', 'Never stage')],
  ['a heading that gives an order', `## Endpoints - use the wrapper\n\n${ENDPOINTS}`],
  ['a sample to copy', `## CI\n\n\`\`\`ts\n${'export const GET = wrap(handler);\n'.repeat(40)}\`\`\``],
  ['adding many of a thing', RELEASE.replace('Releasing', 'Adding new labels')],
  ['adding functions', RELEASE.replace('Releasing', 'Adding new functions')],
  ['a ban before the steps', RECIPE.replace('1.', 'Never write a migration for an index.\n\n1.')],
  ['a step with a ban that holds after the task', `${RECIPE} Never edit an old migration.`],
  ['a step with a ban on something else', `${RECIPE} Never name a column in capitals.`],
  ['a step of a release with a ban', `${RELEASE} Never tag a release by hand.`],
  ['a tree with a cross', `## Layout\n\n${tree('❌ the old handlers')}`],
  ['a tree with a sentence of advice', `## Layout\n\n${tree('the routes - Keep them small')}`],
  ['a tree that is itself a convention', `## Folder conventions\n\n${facts(2)}\n\n${tree()}`],
  ['a short list of files', `## Parts\n\n${lines(16, (n) => `- \`part${n}.ts\`: the handlers of one kind`)}`],
  ['an inventory to keep up', `## Upkeep\n\nWhen you add a test, update this document.\n\n## Parts\n\n${tree()}`],
  ['a table to keep up', `## API\n\nKeep this section up to date.\n\n### Shops\n\n${ENDPOINTS}`],
  ['an order after plans', `## Future work\n\n- ${facts(20)}\n\nRemember to run the tests.`],
  ['plans with a ban', `## Future work\n\nDo not start on these. ${facts(20)}`],
  ['plans beside something else', `## Limits and future work\n\n- Ids must be short. ${facts(20)}`],
  ['a command for a folder', `${HANDLERS}\n- To sync it: \`bash sync.sh\``],
  ['helpers for other code', HANDLERS.replace('Handlers', 'Shared helpers')],
  ['what a library offers', HANDLERS.replace('Handlers', 'Public API')],
  ['the names that a folder offers', `## Routes (\`api/\`)\n\n- \`ShopClient\`: ${facts(12)}`],
  ['the home of a server', MINE.replaceAll('Users/kim', 'home/ubuntu')],
  ['a text that also concerns another place', `${HANDLERS} Each web address needs an entry.`],
  ['a tour with one small order', `${TOUR}\n\nKeep it so.`],
  ['a tour with an order for an occasion', `${TOUR}\n\nWhen reviewing a bill, trace its order.`],
  ['a tour that leads to more instructions', `${TOUR}\n\nThe rest is in src/AGENTS.md.`],
  ['the history of something in the product', TOUR.replace('CI', 'Order version history')],
  ['files with a boundary', `## Parts\n\n${lines(24, (n) => `- \`part${n}.ts\`: the bills, server-side only`)}`],
  ['a tour with a caution', `${TOUR} A flag rewrites them, only do that deliberately.`],
  ['a tour with a constraint', `${TOUR} Packages can only depend on those above.`],
  ['a release with an everyday order', `${RELEASE}\n\nAdd entries as you make changes.`],
  ['a block that a plugin keeps', `<!-- AUTO-MANAGED: tour -->\n${TOUR}\n<!-- END AUTO-MANAGED -->`],
  ['a folder to avoid', `${HANDLERS}\n- The code of src/api/ is one to avoid.`],
  ['where new files go', `${HANDLERS}\n- Handlers go in src/api/.`],
  ['a generated block', `<!-- BEGIN tour -->\n${TOUR}\n<!-- END tour -->`],
  ['a saving under 200 tokens', `## Routes (\`api/\`)\n\n${facts(6)}`],
  ['a short summary of the design', `## Architecture\n\n${facts(16)}`],
  ['a block between a tag and its closing one', `<!-- AUTO:tour -->\n${TOUR}\n<!-- /AUTO:tour -->`],
  ['prose under a heading of reference', `## Data model\n\n${facts(30)}`],
  [
    'facts in a list of endpoints',
    `## API\n\n${lines(4, () => `- Host: ${facts(1)}`)}\n${lines(24, (n) => `- GET /shops/${n}: the orders of one shop`)}`,
  ],
  ['a tree that tells what is compiled', `## Layout\n\n${tree('compiled from SCSS')}`],
  ['a tree that tells what a tool writes', `## Layout\n\n${tree('sqlc-generated code')}`],
  ['a tree that tells which copy counts', `## Layout\n\n${tree('source of truth for versions')}`],
  [
    'files with advice',
    `## Parts\n\n${lines(24, (n) => `- \`part${n}.ts\`: reads the bills; keep it pointed at them`)}`,
  ],
  [
    'finished work with an order',
    `## Status\n\n${lines(24, (n) => `- ✅ Validation of the form of shop ${n}`)}\n- ✅ Use the new server`,
  ],
  ['files with an order', `## Parts\n\n${lines(24, (n) => `- \`part${n}.ts\`: the client. Use it for requests.`)}`],
  ['habits under troubleshooting', `## Troubleshooting\n\n${facts(30)}\n\n### Speed checklist\n\n- Lazy images`],
  ['prose that is only a part of a tour', `## CI\n\nNever block.\n\n### Queue\n\n${facts(30)}`],
  ['a convention worded as description', `${TOUR} All calls go through the client.`],
  ['the one place for something', `${TOUR} The client is the single source of truth.`],
  ['a tour of what all code has to fit', `${TOUR}\n\n### Styling\n\nColours are variables.`],
  ['remarks on a few files', `## Layer\n\n- \`src/api/0.ts\`: ${facts(6)}\n- \`db/0.ts\`: ${facts(6)}`],
  [
    'a list of what to use',
    `## Architecture\n\nNever block.\n\n### Calls\n\n${lines(24, (n) => `- \`Call${n}\`: sends the orders of one shop`)}`,
  ],
  ['files with the functions to call', `## Libs\n\n${table((n) => `\`lib/${n}.ts\` | \`pay()\``)}`],
  ['a table of where things go', `## Where new code goes\n\n${table((n) => `A part | \`src/${n}/\``)}`],
  ['files to reuse', `## Libs a reutiliser\n\n${tree()}`],
  ['a tree with a limit', `## Layout\n\n${tree('pure code, NO UI imports')}`],
  ['a tree that names a pattern', `## Layout\n\n${tree('the loader pattern')}`],
  ['a tree with advice', `## Layout\n\n${tree('the routes (keep them thin)')}`],
  ['a tour with the tools to use', `${TOUR}\n\n### Tech stack\n\npnpm and Vitest.`],
  ['an index of pages', `## Look here\n\n${table((n) => `\`docs/${n}.md\``)}`],
  ['a table of commands', `## API reference\n\n${table((n) => `\`shop\` | \`npm run ${n}\``)}`],
  ['calls of scripts', `## Build\n\n${fenced(lines(24, (n) => `scripts/make.sh target${n}  # builds one shop`))}`],
  ['a drawn way of working', `## Cycle\n\n${fenced(lines(30, (n) => `Step ${n} → review it → go on`))}`],
  ['a tree to copy', `## Features\n\n${tree().replace('src/', 'src/<name>/')}`],
  ['a tree with a ban', `## Layout\n\n${tree('generated, do not edit')}`],
  ['a tree that tells what is generated', `## Layout\n\n${tree('the client (auto-generated)')}`],
  [
    'a table with a page to read first',
    `## Layout\n\n${table((n) => `\`src/${n}.ts\``)}\n| \`src/loop.ts\` ${facts(1)} ${facts(1)} | Read \`docs/loop.md\` first |`,
  ],
  ['a tree with a ban in Chinese', `## 目录\n\n${tree('自动生成，禁止修改')}`],
  ['a tree under rules in Korean', `## 폴더 규칙\n\n${tree()}`],
  ['a tree that an order announces', `## Layout\n\nNew code must follow this:\n\n${tree()}`],
  ['a tree that an order points back at', `## Layout\n\n${tree()}\n\nNever rename these.`],
  ['a tree that a Russian order announces', `## Папки\n\nВсегда соблюдай структуру:\n\n${tree()}`],
  ['a variable with a ban', `## Settings\n\n${table((n) => `\`SHOP_${n}\` | Never commit it`)}`],
  ['tests beside troubleshooting', `## Testing & Troubleshooting\n\n${facts(30)}`],
  ['pages that are named through a home', MINE.replace('dumps', 'shop/a.md').replace('kim/sdk', 'kim/shop/b.md')],
  ['a placeholder for a home', MINE.replaceAll('kim', 'username')],
])('nothing is proposed for %s', async (_title, section) => {
  expect(await kindsFor(section)).toEqual([]);
});

test.each([
  ['French', '**OBLIGATOIRE** : Ne JAMAIS hardcoder des textes.'],
  ['Spanish', 'Nunca edites `db/`.'],
  ['Portuguese', 'Use sempre o cliente.'],
  ['Italian', 'Non modificare questo file.'],
  ['German', 'Diese Datei nicht bearbeiten.'],
  ['Dutch', 'Wijzig dit bestand nooit.'],
  ['Indonesian', 'Jangan ubah berkas ini.'],
  [
    'Turkish without its letters',
    'Sadece `main` icin calisir, surumu elle yazma; yerelde `fvm` veya ayni surumu kullan, yoksa derleme hemen bozulur ve yayin durur.',
  ],
  ['Swahili', 'Usibadilishe faili hizi kamwe bila kupata ruhusa kutoka kwa msimamizi.'],
])('a tour stays if it has a sentence in %s, which may be an order', async (_language, order) => {
  expect(await kindsFor(`${TOUR}\n\n${order}`)).toEqual([]);
});

test.each([
  'Async HTTP client, token cache, retry logic, upload sessions, page resolution, attachment flow.',
  'Texts are in `les jours`, locales/pour/une.json and una.example.com.',
  'Non-blocking workers die when the queue is empty.',
])('terse English and names are no other language: %s', async (text) => {
  expect(await kindsFor(`${TOUR}\n\n${text}`)).toEqual(['docs']);
});

describe('a long text in a heavy file', () => {
  const HEAVY = `## Background\n\n${facts(200)}`;
  const explained = (count) =>
    'A `ParcelTracker` asks the carrier through `pollParcel()`, and never waits for it. '.repeat(count).trim();
  const FEATURE = `## Parcel tracking (since spring)\n\n${explained(20)}`;
  const ITEM = `- **Parcel tracking** (\`trackAll()\`, \`lastScan\`) is new. ${explained(20)}`;
  const moving = async (text, file = 'CLAUDE.md') =>
    (await outline({ [file]: text }, file)).filter(({ steps }) => steps.length);
  const movingOf = (section) => moving(memory(`${HEAVY}\n\n${section}`));

  test.each([
    ['its most named code', FEATURE, 'you work on Parcel tracking, or use or change `ParcelTracker` or `pollParcel`'],
    [
      'the place in its heading',
      `## C# port (\`src/web/\`)\n\n${explained(20)}`,
      'you work on C# port, or use or change `src/web/`',
    ],
    [
      'the names that an item begins with',
      `## Design notes\n\n- Be kind.\n${ITEM}\n- Be quick.`,
      'you work on Parcel tracking, or use or change `trackAll` or `lastScan`',
    ],
    [
      'the need for a record',
      `## Backlog\n\n${explained(20)} It should be faster.`,
      'you need to know what was done or planned, and why',
    ],
  ])('gets a page whose pointer names %s', async (_title, section, when) => {
    const text = memory(`${HEAVY}\n\n${section}`);
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`])
      expect(await moving(saved)).toMatchObject([{ steps: [{ kind: 'docs', when }] }]);
  });

  test.each(['Never retry a lost one.', 'Every new parcel needs a label.'])('takes "%s" along', async (order) => {
    expect(await movingOf(`${FEATURE} ${order}`)).toMatchObject([
      { steps: [{ path: absolute('docs/parcel-tracking.md') }] },
    ]);
  });

  test.each([
    'Always use `Money` for the price of a parcel.',
    '**Rule:** loggers are injected.',
    'Every new screen needs a title.',
    'A new slider calls this helper.',
    'Add a sample with any lexer work.',
    'Keep this section current.',
    'Release discipline: watch the tag.',
    'All requests go through the proxy.',
    'Do not modify the lock file.',
    'Add a folder here when you make one.',
    'Addresses are sensitive.',
    'It takes the shop; callers fetch that once.',
  ])('stays for "%s"', async (order) => {
    expect(await movingOf(`${FEATURE} ${order}`)).toEqual([]);
  });

  test.each([
    ['a layer', FEATURE.replace('tracking', 'API client')],
    ['a way of working', FEATURE.replace('tracking', 'tests')],
    ['a protection', FEATURE.replace('tracking', 'permissions')],
    ['a part of a protection', `## Auth\n\nIt is ours.\n\n#${FEATURE}`],
    ['a part of the conventions', `## Conventions\n\nThey are ours.\n\n#${FEATURE}`],
    ['a text with a layer below it', `${FEATURE}\n\n### Database\n\nIt is shared.`],
    ['a heading that states a rule', FEATURE.replace('Parcel tracking', 'A parcel is not an order')],
    ['a heading that names none of its code', FEATURE.replace('Parcel tracking', 'Surprises')],
    ['a text that seldom names code', `## Parcel tracking\n\n${explained(1)} ${facts(30)}`],
    ['a short text', `## Parcel tracking\n\n${explained(12)}`],
    ['mostly orders', `${FEATURE} ${'Keep each `ParcelTracker` small and plain. '.repeat(30)}`],
    ['commands', `${FEATURE}\n\n${fenced(lines(30, (n) => `npm run parcels -- --shop ${n}`))}`],
    ['another language', `${FEATURE}\n\n${'Nunca cambies el estado de un paquete. '.repeat(9)}`],
    ['a numbered item', `## Odds\n\n1. Be kind.\n${ITEM.replace('-', '2.')}`],
    ['an item that an order announces', `## Odds\n\nAlways follow these:\n\n${ITEM}`],
  ])('stays if it is %s', async (_title, section) => {
    expect(await movingOf(section)).toEqual([]);
  });

  test('stays if nothing else leads to the instructions that it names', async () => {
    const section = `${FEATURE} More is in db/AGENTS.md.`;
    expect(await movingOf(section)).toEqual([]);
    expect(await movingOf(`${section}\n\n## More\n\nSee \`db/AGENTS.md\`.`)).toHaveLength(1);
  });

  test('stays in a light file, and in one that loads on read', async () => {
    const nested = await moving(memory(`${HEAVY}\n\n${FEATURE}`), 'src/CLAUDE.md');
    expect([await moving(memory(FEATURE)), nested]).toEqual([[], []]);
  });
});

test('a heading in a list of endpoints is no task', async () => {
  const section = `## Endpoints\n\nThey must be versioned.\n\n### Deployments\n\n${ENDPOINTS}`;
  const json = JSON.stringify(await outline({ 'CLAUDE.md': memory(section) }));
  expect(json).toContain('you call, add or change an endpoint');
  expect(json).not.toContain('you deploy');
});

test('no section leaves a rule whose name insists, or names a habit', async () => {
  const stepsInRule = (name) => stepsIn({ [`.claude/rules/${name}`]: memory(HANDLERS) }, `.claude/rules/${name}`);
  expect(await stepsInRule('parts.md')).toHaveLength(1);
  expect([await stepsInRule('security.md'), await stepsInRule('error-handling.md')]).toEqual([[], []]);
});

test('an order to keep one table up to date holds no other', async () => {
  expect(await kindsFor(`## Owners\n\nKeep this table up to date.\n\n## Parts\n\n${tree()}`)).toEqual(['docs']);
});

test('of a generated file, only what it keeps by hand moves', async () => {
  const manual = `<!-- MANUAL ADDITIONS START -->\n\n${RELEASE}\n\n## End\n\n<!-- MANUAL ADDITIONS END -->`;
  const steps = await stepsIn({
    'CLAUDE.md': `# Shop\n\nAuto-generated from all plans.\n\n${TOUR}\n\n## More\n\n${manual}\n`,
  });
  expect(steps).toMatchObject([{ kind: 'skill' }]);
});

test('a nested file gives up a drawn tree, and other text only if that weighs on much of the project', async () => {
  const countIn = async (folder, section) =>
    (await stepsIn({ [`${folder}/CLAUDE.md`]: memory(section) }, `${folder}/CLAUDE.md`)).length;
  expect([await countIn('db', `## Parts\n\n${tree()}`), await countIn('db', TOUR), await countIn('src', TOUR)]).toEqual(
    [1, 0, 1],
  );
});

describe('a page goes where nothing publishes it', () => {
  const PARTS = memory(`## Parts\n\n${tree()}`);

  test.each([
    [['docs/guide.md', 'package.json', 'index.html'], 'CLAUDE.md', 'docs/parts.md'],
    [['mkdocs.yml'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['docs/package.json'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['docs/.vitepress/config.ts'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['docs/embed.go'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['docs/source/conf.py'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['website/docusaurus.config.js'], 'CLAUDE.md', '.claude/docs/parts.md'],
    [['docs/docs.json', 'docs/internal/a.md'], 'CLAUDE.md', 'docs/internal/parts.md'],
    [[], 'db/CLAUDE.md', 'db/.claude/docs/parts.md'],
    [['db/docs/a.md'], 'db/CLAUDE.md', 'db/docs/parts.md'],
  ])('with %j, from %s to %s', async (names, file, page) => {
    const files = { [file]: PARTS, ...Object.fromEntries(names.map((name) => [name, ''])) };
    expect((await stepsIn(files, file)).map(({ path }) => short(path))).toEqual([page]);
  });

  test.each(['site/pages', 'gone/pages'])('nor through a docs that is a link to %s', async (symlink) => {
    const files = { 'CLAUDE.md': PARTS, docs: { symlink }, 'site/pages/a.md': '' };
    expect(await stepsIn(files)).toMatchObject([{ path: absolute('.claude/docs/parts.md') }]);
  });

  test('if git ignores .claude, a site still gets none, and a nested file gets its docs', async () => {
    const files = { '.gitignore': '.claude/\n', 'mkdocs.yml': '', 'CLAUDE.md': PARTS };
    expect(await stepsIn(files)).toEqual([]);
    const nested = { '.gitignore': '.claude/\n', 'db/CLAUDE.md': PARTS };
    expect(await stepsIn(nested, 'db/CLAUDE.md')).toMatchObject([{ path: absolute('db/docs/parts.md') }]);
  });
});

describe('nobody is cut off', () => {
  const ALL = [RELEASE, HANDLERS, MINE].join('\n\n');

  test('text that Codex reads goes only behind a pointer', async () => {
    const steps = await stepsIn({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': memory(ALL) }, 'AGENTS.md');
    expect(steps).toMatchObject([{ kind: 'docs', loses: 'Claude Code and Codex, until the pointer is followed.' }]);
  });

  test('nor if AGENTS.md only sends Codex to it', async () => {
    expect(await kindsFor(ALL)).toEqual(['skill', 'rule', 'local']);
    expect(await kindsFor(ALL, { 'AGENTS.md': 'Read CLAUDE.md.\n' })).toEqual(['docs']);
  });

  test('the title of a copied AGENTS.md sends Codex nowhere', async () => {
    expect(await kindsFor(RELEASE, { 'AGENTS.md': '# CLAUDE.md\n\nBe brief.' })).toEqual(['skill']);
  });

  test('shared text goes to no folder that git ignores', async () => {
    expect(await kindsFor(`${RELEASE}\n\n${HANDLERS}`, { '.gitignore': '.claude/\n' })).toEqual(['docs']);
  });

  test("a template for other projects stays whole, and so does a tool's file", async () => {
    const stepsInFolder = (folder) =>
      stepsIn(
        { [`${folder}/CLAUDE.md`]: memory(`## Parts\n\n${tree()}`), [`${folder}/a.ts`]: '' },
        `${folder}/CLAUDE.md`,
      );
    expect([(await stepsInFolder('shop')).length, await stepsInFolder('templates')]).toEqual([1, []]);
    expect(await stepsInFolder('.taskmaster')).toEqual([]);
  });

  test('an imported README is left to its readers', async () => {
    expect(await stepsIn({ 'CLAUDE.md': '@README.md\n', 'README.md': memory(TOUR) }, 'README.md')).toEqual([]);
  });
});

describe('imports', () => {
  const FILES = { 'CLAUDE.md': memory('## CI\n\n@a.md'), 'a.md': `@b.md ${facts(20)}`, 'b.md': facts(40) };
  const last = async (files) => (await outline({ ...FILES, ...files })).at(-1);

  test('count in the cost and the saving, at any depth', async () => {
    const launchOf = async (files) => {
      const service = new Service({ machine: machine(files) });
      return (await service.ask('cost/rank', { launchFolder: APP, most: 1 })).launchTokens;
    };
    const freed = (await launchOf(FILES)) - (await launchOf({ 'CLAUDE.md': memory('') }));
    const { tokens, steps } = await last();
    expect(Math.abs(tokens - freed)).toBeLessThan(5);
    expect(steps[0].saving).toBeGreaterThan(freed - 50);
  });

  test('do not count if another file imports them too', async () => {
    expect((await last({ 'CLAUDE.local.md': '@a.md\n' })).importedTokens).toBe(0);
  });

  test('keep their section where it is if they give orders', async () => {
    expect((await last({ 'b.md': 'Never push.' })).steps).toEqual([]);
  });
});

describe('a deny rule bans no more than the text', () => {
  test.each([
    ['Never run `git push --force`.', ['Bash(git push --force *)']],
    ['**Do not use `npm`** - this project has pnpm.', ['Bash(npm *)']],
    ['Never run `pytest`.', ['Bash(pytest)']],
    ['Never edit `db/0.ts`.', ['Edit(/db/0.ts)']],
    ['Never touch `db/`.', ['Edit(/db/**)']],
    ['Never edit `db/`.', []],
    ['Never edit `db/0.ts` - it is generated.', []],
    ['Never run `git push --force` on main.', []],
    ['Never run `git push`. Ask first.', []],
    ['In a hotfix:\n\n- Never run `git rebase`.', []],
    ['### Releasing\n\nNever run `git rebase`.', []],
    ['Never use `npm`.\n\nPublish with `npm publish`.', []],
    ['Never use `any`.', []],
  ])('%s', async (text, rules) => {
    expect((await stepsFor(`## Rules\n\n${text}`)).flatMap(({ denyRules }) => denyRules)).toEqual(rules);
  });

  test('none that the settings have, and none for the ban of one folder', async () => {
    const ban = '## Rules\n\nNever use `npm`.';
    expect(await kindsFor(ban, { '.claude/settings.json': '{"permissions":{"deny":["Bash(npm:*)"]}}' })).toEqual([]);
    expect(await stepsIn({ 'db/CLAUDE.md': memory(ban) }, 'db/CLAUDE.md')).toEqual([]);
  });
});
