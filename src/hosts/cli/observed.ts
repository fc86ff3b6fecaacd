import { conversationRemarks, STANDINGS } from '../../analysis/observation-words';
import { compareWithPrediction } from '../../analysis/observed';
import { Transcripts } from '../../assistants/claude-code/transcripts/transcripts';
import { age, printable } from '../../base/display';
import { asJson, type Command, start } from './command';

export const command: Command = {
  options: ['cwd', 'json'],
  operands: 0,
  async run(options) {
    const { launch, wording } = await start(options);
    const conversations = await new Transcripts().list(launch);
    if (options.json) {
      const plain = conversations.map(({ id, version = null, loads, problem }) => ({
        id,
        version,
        loaded: loads.map(({ path, when }) => ({ path, when })),
        problem,
      }));
      return { output: asJson({ conversations: plain }) };
    }
    const parts: string[] = [];
    for (const conversation of conversations) {
      const observations = await compareWithPrediction(launch, conversation);
      parts.push(
        [
          `${conversation.id}  ${age(conversation.modified)}, Claude Code ${conversation.version ?? 'of unknown version'}`,
          ...conversationRemarks(conversation).map((remark) => `  ${remark}`),
          ...observations.map(({ path, when, standing }) =>
            `  ${when.padEnd(6)}  ${wording.path(path)}  ${STANDINGS[standing]}`.trimEnd(),
          ),
        ]
          .map(printable)
          .join('\n'),
      );
    }
    return { output: parts.join('\n\n') || printable(`No conversation was started in ${launch.folder}.`) };
  },
};
