// What Codex was told, as a case stores it. No heading divides its files, so their text is compared as one.
import { entry, sameText } from './fixture.mjs';

const PARTS = ['instructions', 'memory', 'configured'];

/** All of a text, or for a long one its hash and both ends. */
function wholeText(content) {
  const { text, length, sha256 } = entry('', content);
  if (!sha256) return { text };
  return { length, sha256, start: content.trim().slice(0, 60), end: content.trim().slice(-60) };
}

/** `configured` is the text that `model_instructions_file` and `developer_instructions` bring. */
export const outcomeOf = ({ instructions, memory, configured }) => ({
  instructions: wholeText(instructions),
  memory: wholeText(memory),
  ...(configured && { configured: wholeText(configured) }),
});

/** How an outcome differs from the recorded one. The words of an error do not count. */
export function codexDifferences(recorded, now) {
  if (recorded.failsToStart && now.failsToStart) return [];
  if (recorded.failsToStart) return [`it starts, recorded ${recorded.failsToStart}`];
  if (now.failsToStart) return [`it does not start: ${now.failsToStart}`];
  const [wanted, listed] = recorded.listed ? [recorded.listed, now.listed] : [[], []];
  return [
    ...PARTS.filter((part) => !sameText(recorded[part] ?? {}, now[part] ?? {})).map(
      (part) => `${part}: ${JSON.stringify(now[part])}, recorded ${JSON.stringify(recorded[part])}`,
    ),
    ...wanted.filter((line) => !listed.includes(line)).map((line) => `not listed: ${line}`),
    ...listed.filter((line) => !wanted.includes(line)).map((line) => `also listed: ${line}`),
  ];
}
