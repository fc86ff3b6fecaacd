import type { AssistantName } from '../../service/stack';
import { ASSISTANT_IDS, type Command } from './command';

const usageOf = ({ usage: [form, ...description] }: Command): string[] => [
  `  memory-stack ${form}`,
  ...description.map((line) => `      ${line}`),
];

export const helpFor = (
  commands: readonly Command[],
  assistants: readonly AssistantName[],
): string => `Shows what ${new Intl.ListFormat('en').format(assistants.map(({ name }) => name))} load as memory, and why.

Usage:
${commands
  .flatMap(usageOf)
  .join('\n')
  .replaceAll(ASSISTANT_IDS, assistants.map(({ id }) => id).join('|'))}

Options:
  --cwd DIR       The folder that the assistant is launched in; other paths are relative to it (default: .)
  -h, --help
  -v, --version

Wrong use exits 2.`;
