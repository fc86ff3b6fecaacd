// Which of the text that hooks added came from one add-on.
import type { ActiveHook } from '../../../assistants/claude-code/listings/hooks';
import { uniqueBy } from '../../../base/collections';
import type { Injected } from '../../../model/add-on';
import type { Conversation, Injection } from '../../../model/conversation';
import type { FoundAddOn } from './add-ons';

/** A transcript keeps the start of a command, or the hook's status message in its place. */
function isNamedBy(recorded: string, { handler, plugin }: ActiveHook): boolean {
  return [handler.command, handler.url, handler.statusMessage]
    .filter((written) => typeof written === 'string')
    .flatMap((written) => [written, written.replaceAll('${CLAUDE_PLUGIN_ROOT}', plugin?.folder ?? '')])
    .some((written) => written.startsWith(recorded));
}

function cameFrom({ kind, connections, otherHooks }: FoundAddOn, { event, command }: Injection): boolean {
  const own = connections.hooks.filter((hook) => hook.event === event);
  if (!command) return own.length > 0 && !otherHooks.some((hook) => hook.event === event);
  return own.some((hook) => isNamedBy(command, hook)) || !!kind.hookSign?.test(command);
}

/** Each hook's last text, from the newest of `conversations` in which the add-on added any. */
export function lastInjections(addOn: FoundAddOn, conversations: readonly Conversation[]): Injected[] {
  for (const { id: conversation, injections } of conversations) {
    const own = injections.filter((injection) => cameFrom(addOn, injection));
    const last = uniqueBy(own.toReversed(), ({ event, command }) => `${event} ${command}`).reverse();
    if (last.length) return last.map(({ id: part, event, tokens }) => ({ conversation, part, event, tokens }));
  }
  return [];
}
