import type { AssistantName } from '../../service/stack';
import { ASSISTANT_IDS, type Command } from './command';

const usageOf = ({ usage: [form, ...description] }: Command): string[] => [
  `  memory-stack ${form}`,
  ...description.map((line) => `      ${line}`),
];

export function helpFor(commands: readonly Command[], assistants: readonly AssistantName[]): string {
  const names = new Intl.ListFormat('en').format(assistants.map(({ name }) => name));
  const ids = assistants.map(({ id }) => id).join('|');
  return `Shows what ${names} load as memory, and why.

Usage:
${commands.flatMap(usageOf).join('\n').replaceAll(ASSISTANT_IDS, ids)}

Options:
  --cwd DIR       The folder that the assistant is launched in; other paths are relative to it (default: .)
  -h, --help
  -v, --version

Wrong use exits 2.`;
}
