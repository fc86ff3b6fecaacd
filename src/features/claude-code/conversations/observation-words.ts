import { RECORDED_VERSION } from '../../../assistants/claude-code/names';
import type { Conversation } from '../../../model/conversation';
import type { Standing } from './observed';

export const STANDINGS: Readonly<Record<Standing, string>> = {
  current: '',
  changed: 'changed since: this conversation has the old text',
  gone: 'removed since: this conversation still has it',
  stopped: 'no longer loads like this, after an edit: this conversation still has it',
  added: 'loads now, after an edit: this conversation does not have it',
  unexpected: 'disagrees with the prediction: we would not expect it to load like this now',
  absent: 'disagrees with the prediction: we would expect it at launch now, but it did not load',
};

const isNewerThanRecordings = (version: string): boolean =>
  version.localeCompare(RECORDED_VERSION, 'en', { numeric: true }) > 0;

export function conversationRemarks({ version, problem, loads }: Conversation): string[] {
  const remarks: string[] = [];
  if (problem || !loads.length) remarks.push(problem ?? 'No memory file loaded.');
  if (version && isNewerThanRecordings(version))
    remarks.push(
      `Claude Code ${version} is newer than the recordings (${RECORDED_VERSION}), so predictions may be off.`,
    );
  return remarks;
}
