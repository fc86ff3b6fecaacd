import { age, printable } from '../../base/display';
import type { ConversationEntry } from '../../service/conversations';
import { asJson, type Command } from './command';

const OPTIONS = { json: { type: 'boolean' } } as const;

const toJson = ({ id, version, loads, problem }: ConversationEntry): object => ({
  id,
  version: version ?? null,
  loaded: loads.map(({ path, when }) => ({ path, when })),
  problem,
});

const toText = ({ id, modified, version, remarks, observations }: ConversationEntry): string =>
  [
    `${id}  ${age(modified)}, Claude Code ${version ?? 'of unknown version'}`,
    ...remarks.map((remark) => `  ${remark}`),
    ...observations.map(({ shownPath, when, remark }) => `  ${when.padEnd(6)}  ${shownPath}  ${remark}`.trimEnd()),
  ]
    .map(printable)
    .join('\n');

export const command: Command<typeof OPTIONS> = {
  usage: ['observed [--json]', "What the project's conversations really loaded, from Claude Code's transcripts."],
  options: OPTIONS,
  mostOperands: 0,
  async run({ service, at, options }) {
    const { conversations } = await service.ask('conversations/list', { ...at, compare: !options.json });
    if (options.json) return { output: asJson({ conversations: conversations.map(toJson) }) };
    return {
      output: conversations.map(toText).join('\n\n') || printable(`No conversation was started in ${at.launchFolder}.`),
    };
  },
};
