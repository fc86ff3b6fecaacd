import { type Command, UsageError } from './command';

// The protocol's library reads these itself. The last two are what VS Code's client passes.
const OPTIONS = {
  stdio: { type: 'boolean' },
  'node-ipc': { type: 'boolean' },
  clientProcessId: { type: 'string' },
} as const;

export const command: Command<typeof OPTIONS> = {
  usage: [
    'lsp --stdio',
    'A language server: findings, quick fixes, hover, CodeLens, links and completion in any editor.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run({ options }) {
    if (!options.stdio && !options['node-ipc']) throw new UsageError('lsp needs --stdio.');
    const { serve } = await import('../lsp/server');
    serve();
    return {};
  },
};
