import type { Command } from './command';

const usageOf = ({ usage: [form, ...description] }: Command): string[] => [
  `  memory-stack ${form}`,
  ...description.map((line) => `      ${line}`),
];

export const helpFor = (
  commands: readonly Command[],
): string => `Shows what Claude Code and Codex load as memory, and why.

Usage:
${commands.flatMap(usageOf).join('\n')}

Options:
  --cwd DIR       The folder that the assistant is launched in; other paths are relative to it (default: .)
  -h, --help
  -v, --version

Wrong use exits 2.`;
