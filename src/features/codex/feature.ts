import type { Feature } from '../../analysis/feature';
import { codex } from '../../assistants/codex/assistant';
import { isSent } from '../../assistants/codex/entries';
import type { CodexInventory } from '../../assistants/codex/inventory';
import { describeUnsent } from '../../assistants/codex/stack';
import { Wording } from '../../assistants/codex/wording';
import type { Instruction } from '../../assistants/inventory';
import type { Entry } from '../../model/stack';
import { configInvalid } from './checks/config-invalid';
import { definitionDropped } from './checks/definition-dropped';
import { fileGarbled } from './checks/file-garbled';
import { fileIgnored } from './checks/file-ignored';
import { getsNothing } from './checks/gets-nothing';
import { importIgnored } from './checks/import-ignored';
import { instructionsCut } from './checks/instructions-cut';
import { linkAsText } from './checks/link-as-text';
import { codexUndetermined } from './checks/unchecked';
import { listMemories, readMemory } from './memories';
import { instructionTexts, noteTexts } from './texts';

function describe({ source, when }: Instruction, { launch, launches }: CodexInventory): Partial<Entry> {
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

export const codexFeature: Feature = {
  assistant: codex,
  checks: [
    instructionsCut,
    importIgnored,
    getsNothing,
    fileIgnored,
    fileGarbled,
    linkAsText,
    definitionDropped,
    configInvalid,
    codexUndetermined,
  ],
  describe,
  instructionTexts,
  noteTexts,
  memories: { list: listMemories, read: readMemory },
};
