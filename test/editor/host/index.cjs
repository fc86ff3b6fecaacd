const fs = require('node:fs');
const path = require('node:path');
const Mocha = require('mocha');
const { resultsOf } = require('../results.cjs');

/** VS Code calls this inside its extension host. */
exports.run = async () => {
  const { report, title } = JSON.parse(process.env.MEMORY_STACK_TEST);
  const mocha = new Mocha({ timeout: 90_000, grep: title || undefined });
  const names = fs.readdirSync(__dirname).filter((it) => it.endsWith('.test.cjs'));
  for (const name of names.sort()) mocha.addFile(path.join(__dirname, name));
  fs.writeFileSync(report, JSON.stringify(await resultsOf(mocha)));
};
