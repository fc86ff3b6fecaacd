import { describeFindings, lines } from '../../support/findings';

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
    [{ 'CLAUDE.md': '\uFEFF<!-- private -->' }, '<!-- private -->', { skips: { 'src/a.ts': 'CLAUDE.md' } }],
  ],
};

const NEAR_MISSES = {
  'file-too-long': [{ 'CLAUDE.md': `<!--\n${lines(50)}-->\n${lines(200)}` }],
  'hidden-characters': [
    {
      'CLAUDE.md':
        '\uFEFF👨‍👩‍👧 ❤️‍🔥 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} می\u200Cخواهم क्\u200Dष שלום\u200F. ไทย\u200Bไทย 葛\u{E0100}\n\n<!-- \u200B -->',
    },
  ],
};

describeFindings(FOUND, NEAR_MISSES);
