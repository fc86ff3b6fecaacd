import { expect, test } from 'vitest';
import { estimateTokens } from '../../../src/formats/tokens';
import { describeFindings, lines, RULE } from '../../support/findings';
import { machine, scoped } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const FOUND = {
  'file-too-long': [
    [{ 'CLAUDE.md': `first\n<!--\n\n-->\n${lines(199)}too far\n` }, 'too far'],
    [{ 'src/CLAUDE.md': `${'x'.repeat(149_998)}\nlost\n` }, 'lost'],
  ],
  'hidden-characters': [
    ...['\u{E0041}\u{E0042}', '\u202E', '\u200B', '\u200D', '\u2066', '\uFEFF', '\u{E0100}'].map((it) => [
      { 'CLAUDE.md': `a${it}b` },
      it,
      { keeps: 'ab' },
    ]),
    [{ 'CLAUDE.md': '`a\u2062\u2064b`' }, '\u2062\u2064', { keeps: 'ab' }],
    [{ 'CLAUDE.md': 'U+200F: `a\u200Bb`' }, '\u200B', { keeps: 'ab' }],
    [{ 'CLAUDE.md': '\uFEFF<!-- private -->\rtext' }, '<!-- private -->', { gets: 'text' }],
  ],
};

const NEAR_MISSES = {
  'file-too-long': [{ 'CLAUDE.md': `<!--\n${lines(50)}-->\n${lines(200)}` }],
  'hidden-characters': [
    { 'CLAUDE.md': 'Strip U+200F (`\u200F`) from names.' },
    { 'CLAUDE.md': 'A call is `<mo>\u2061</mo>`.' },
    {
      'CLAUDE.md':
        '\uFEFF👨‍👩‍👧 ❤️‍🔥 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} می\u200Cخواهم क्\u200Dष שלום\u200F. ไทย\u200Bไทย 葛\u{E0100}\n\n<!-- \u200B -->',
    },
  ],
};

describeFindings(FOUND, NEAR_MISSES);

const FILES = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`src/${index}.ts`, '']));
const LONG = 'Keep each function short. '.repeat(2000);
const ofTokens = (tokens) => LONG.slice(0, (LONG.length * tokens) / estimateTokens(LONG));

test.each([
  ['a launch file of many short lines', { 'CLAUDE.md': lines(300) }, 'hint'],
  ['a launch file of some 14,000 tokens', { 'CLAUDE.md': ofTokens(14_000) }, 'hint'],
  ['some 11,000 tokens in over 600 lines', { 'CLAUDE.md': ofTokens(11_000).replaceAll('. ', '.\n') }, 'information'],
  ['some 7,000 tokens in over 600 lines', { 'CLAUDE.md': ofTokens(7000).replaceAll('. ', '.\n') }, 'hint'],
  ['a launch file of one long line', { 'CLAUDE.md': LONG }, 'information'],
  ['a long rule for most files', { [RULE]: scoped('*.ts') + LONG }, 'information'],
  ['a long rule for one file', { [RULE]: scoped('src/1.ts') + LONG }, 'hint'],
  ['a long file in a small folder', { 'lib/CLAUDE.md': LONG }, 'hint'],
])('file-too-long grades %s by its cost', async (_, files, severity) => {
  expect(await findingsOf(machine({ ...FILES, ...files }))).toMatchObject([{ code: 'file-too-long', severity }]);
});
