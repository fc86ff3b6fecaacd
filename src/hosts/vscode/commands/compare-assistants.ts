import { tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Loaded } from '../../../model/stack';
import type { Difference } from '../../../service/stack';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { showComparison } from './compare';
import { type Choice, pick } from './prompts';
import { fileFor, type Target, titleFor } from './targets';
import { command as visit } from './visit';

const choiceOf = ({ assistantName, entry, extent, otherCause }: Difference): Choice<Loaded> => ({
  value: entry,
  group: `Only ${assistantName}`,
  icon: iconOf(entry).icon,
  label: entry.name,
  description: extent === 'whole' ? tokens(entry.tokens) : 'in part',
  detail: otherCause && plain(otherCause),
});

export async function command(services: Services, target: Target): Promise<void> {
  const { server, session } = services;
  const here = { ...session.stackParams(fileFor(session, target)), viewpoint: undefined };
  const [first, second] = await server.ask('stack/assistants', here);
  if (!first || !second) throw new Refusal('Only one assistant is in use here.');
  const differences = await server.ask('stack/differences', { ...here, between: [first.id, second.id] });
  const sideBySide = { value: undefined, icon: 'diff', label: 'Show both texts side by side' };
  const hint = differences.length ? 'What only one of them gets' : 'Both get the same instructions';
  const entry = await pick<Loaded | undefined>(
    titleFor(`${first.name} and ${second.name}`, here.file),
    [sideBySide, ...differences.map(choiceOf)],
    hint,
  );
  if (entry) return visit(services, entry.isFile ? { path: entry.path } : (entry.why.place ?? {}));
  await showComparison(
    services,
    { ...here, assistant: first.id, title: first.name },
    { ...here, assistant: second.id, title: second.name },
  );
}
