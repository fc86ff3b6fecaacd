const fs = require('node:fs');
const path = require('node:path');
const Mocha = require('mocha');

/** VS Code calls this inside its extension host. */
exports.run = () =>
  new Promise((resolve) => {
    const { report, title } = JSON.parse(process.env.MEMORY_STACK_TEST);
    const mocha = new Mocha({ timeout: 90_000, fgrep: title || undefined, reporter: 'min' });
    for (const name of fs
      .readdirSync(__dirname)
      .filter((it) => it.endsWith('.test.cjs'))
      .sort())
      mocha.addFile(path.join(__dirname, name));
    const results = [];
    mocha
      .run(() => resolve(fs.writeFileSync(report, JSON.stringify(results))))
      .on('pass', (test) => results.push({ title: test.fullTitle() }))
      .on('fail', (test, error) => results.push({ title: test.fullTitle(), error: String(error.stack ?? error) }));
  });
