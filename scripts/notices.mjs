import fs from 'node:fs';
import path from 'node:path';

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8').trim() : `Licensed under ${license}.`}\n`;
}

/** Writes the licence of every package that one of the bundled `inputs` belongs to. */
export function writeNotices(inputs, file) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  fs.writeFileSync(
    file,
    ['Memory Stack for Claude Code bundles these packages.\n', ...[...folders].sort().map(noticeOf)].join(
      `\n${'-'.repeat(72)}\n\n`,
    ),
  );
}
