import { RECORDED_VERSION } from '../../../assistants/claude-code/names';
import type { Conversation } from '../../../model/conversation';
import type { Scope } from '../../../model/stack';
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

export function conversationRemarks(
  { version, problem, loads }: Conversation,
  lackedScopes: readonly Scope[],
): string[] {
  const remarks: string[] = [];
  if (problem || !loads.length) remarks.push(problem ?? 'No memory file loaded.');
  if (lackedScopes.length)
    remarks.push(
      `No ${lackedScopes.join(' or ')} file loaded. A launch flag such as --setting-sources or --bare can cause that.`,
    );
  if (version && isNewerThanRecordings(version))
    remarks.push(
      `Claude Code ${version} is newer than the recordings (${RECORDED_VERSION}), so predictions may be off.`,
    );
  return remarks;
}
