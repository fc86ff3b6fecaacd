import { RECORDED_VERSION } from '../assistants/claude-code/names';
import { isNewerThanRecordings } from '../assistants/claude-code/transcripts/digest';
import type { Conversation, Standing } from './observed';

export const STANDINGS: Readonly<Record<Standing, string>> = {
  current: '',
  changed: 'changed since: this conversation has the old text',
  gone: 'removed since: this conversation still has it',
  added: 'added or edited since: this conversation does not have it',
  unexpected: 'disagrees with the prediction: we would not expect it to load like this now',
  absent: 'disagrees with the prediction: we would expect it at launch now, but it did not load',
};

export function conversationRemarks({ version, problem, loads }: Conversation): string[] {
  return [
    ...(problem ? [problem] : loads.length ? [] : ['No memory file loaded.']),
    ...(version && isNewerThanRecordings(version)
      ? [`Claude Code ${version} is newer than the recordings (${RECORDED_VERSION}), so predictions may be off.`]
      : []),
  ];
}
