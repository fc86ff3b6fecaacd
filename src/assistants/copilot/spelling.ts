// Spellings of Claude Code's patterns that Copilot, which reads the same rules, takes as they are meant.
import type { SharedSpelling } from '../shared-rules';

function respell(pattern: string): string {
  if (pattern.startsWith('!')) return pattern;
  // No escape works in both.
  const plain = pattern.replace(/\\./g, '?').replace(/(?<=.)\/$/, '/**');
  if (!plain.startsWith('/')) return plain;
  // Claude Code takes `src/**` for a `src` at any depth, and `src/**/*` for the one at the top.
  return /^\/[^/]+\/\*\*$/.test(plain) ? `${plain.slice(1)}/*` : plain.slice(1);
}

export const SHARED_SPELLING: SharedSpelling = { dialect: 'gitignore', respell };
