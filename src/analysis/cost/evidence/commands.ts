import type { Passage } from '../../../formats/passages';

/** Enough to tell `npm test` from a name in code. */
const PROGRAMS =
  'git|gh|npm|npx|pnpm|yarn|bun|bunx|deno|node|pip|uv|poetry|python3?|pytest|cargo|go|make|just|mise|mvn|gradle|' +
  'dotnet|bundle|rails|composer|docker|docker-compose|kubectl|helm|terraform|bash|sh|rm|sudo|curl|kill|killall|pkill';
const PROGRAM = new RegExp(`^(?:${PROGRAMS})$`);
const COMMAND = new RegExp(`(?:^|\`)(?:\\$ )?(?:(?:${PROGRAMS}) |\\./[\\w/-]+(?:\\.sh| ))`, 'm');

export const isProgram = (word: string): boolean => PROGRAM.test(word);

export const hasCommand = ({ text }: Passage): boolean => COMMAND.test(text);
