// Many rules hold the same line, such as `**/*.test.ts`, and are asked about one path in turn.
import { getOrMake } from '../../base/collections';
import { boundedTest, type TextTest } from './automaton';

const MOST_KEPT = 500;
const LONGEST_KEPT = 200;

const tests = new Map<string, TextTest | undefined>();

function withLastAnswer(test: TextTest): TextTest {
  let lastText: string | undefined;
  let lastAnswer = false;
  return (text) => {
    if (text !== lastText) lastAnswer = test(text);
    lastText = text;
    return lastAnswer;
  };
}

/** `boundedTest`, cached by expression. Each test also caches its last answer. */
export function sharedTest(source: string, ignoreCase: boolean): TextTest | undefined {
  if (source.length > LONGEST_KEPT) return boundedTest(source, ignoreCase);
  if (tests.size > MOST_KEPT) tests.clear();
  return getOrMake(tests, `${ignoreCase} ${source}`, () => {
    const test = boundedTest(source, ignoreCase);
    return test && withLastAnswer(test);
  });
}
