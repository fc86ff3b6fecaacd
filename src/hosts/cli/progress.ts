import type { WithProgress } from '../../service/context';

/** On a terminal, it takes one line for as long as the work takes. */
export const withProgress: WithProgress = async (text, work) => {
  const { stderr } = process;
  const show = (line: string): void => {
    if (!stderr.isTTY) return;
    stderr.cursorTo(0);
    stderr.write(line);
    stderr.clearLine(1);
  };
  show(text);
  return work(show).finally(() => show(''));
};
