import fs from 'node:fs';
import { expect, test } from 'vitest';
import { kindOf } from './recorder/case-kinds.mjs';

const casesIn = (suite) => JSON.parse(fs.readFileSync(new URL(`./cases/${suite}`, import.meta.url), 'utf8'));

test.each(casesIn('terminal.json'))('a terminal gets what -p gets: $name', (spec) => {
  const printed = casesIn(spec.sameAs).find(({ name }) => name === spec.name);
  expect(spec).toMatchObject({ interactive: true, files: printed.files, cwd: printed.cwd });
  expect(kindOf(spec).differences(printed.expected, spec.expected, spec)).toEqual([]);
});
