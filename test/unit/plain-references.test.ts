// `References` asks the Markdown parser only in doubt, and has to agree with it where it does not.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseOutline } from '../../src/formats/markdown-outline';
import { References } from '../../src/formats/references';

const INLINE = ['`a/b.ts`', '[a](a/b.md)', '`sh a/b.sh`', '`[a](a/b.md)`', '\\[a](a/b.md)', 'b](a/b.md)', '`` ` ``'];
const line = fc
  .tuple(
    fc.constantFrom('', '- ', '> ', '# ', '    ', '<div>\n', '<!-- a\n\n'),
    fc.array(fc.constantFrom('word', ...INLINE), { minLength: 1, maxLength: 3 }),
  )
  .map(([lead, words]) => lead + words.join(' ') + (lead.startsWith('<!') ? ' -->' : ''));
const block = fc.oneof(
  line,
  line.map((text) => `\`\`\`sh\n${text}\n\`\`\``),
);

test('what is real is a link or code to the parser', () => {
  let real = 0;
  fc.assert(
    fc.property(fc.array(block, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'), (blocks, ending) => {
      const source = `---\nabout: \`a/b.ts\`\n---\n${blocks.join('\n\n')}\n`.replaceAll('\n', ending);
      const { links, codeSpans, fences } = parseOutline(source);
      const references = new References(source);
      for (const { kind, span } of references.possible.filter((it) => references.isReal(it))) {
        const holders = { link: links, code: codeSpans, word: [...codeSpans, ...fences] }[kind];
        expect(holders.some(({ start, end }) => start <= span.start && span.end <= end)).toBe(true);
        real += 1;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(real).toBeGreaterThan(100);
});
