import { isSent } from '../../assistants/codex/entries';
import type { CodexInventory } from '../../assistants/codex/inventory';
import { describeUnsent } from '../../assistants/codex/stack';
import { Wording } from '../../assistants/codex/wording';
import type { Instruction } from '../../assistants/inventory';
import type { Entry } from '../../model/stack';

export function describe({ source, when }: Instruction, { launch, launches }: CodexInventory): Partial<Entry> {
  const { path } = source;
  const wording = new Wording(launch);
  if (when === 'folder') {
    const folder = `${wording.path(source.folder)}/`;
    const sentence = `loads when Codex starts in ${folder}`;
    return { why: { code: when, short: folder, sentence, place: { path, line: 1 } } };
  }
  const entry = when === 'never' && launches.flatMap(({ outcomes }) => outcomes).find((it) => it.path === path);
  return entry && !isSent(entry) ? describeUnsent(wording, entry) : {};
}
