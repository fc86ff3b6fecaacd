// What VS Code takes a file for, by its path alone. Paths have forward slashes.

export const isAmongRules = (path: string): boolean => path.includes('/.claude/rules/');

export function kindOf(path: string): 'instructions' | 'prompt' | 'agent' | 'skill' | 'hook' | undefined {
  if (path.endsWith('.prompt.md')) return 'prompt';
  if (/(\.|\/copilot-)instructions\.md$/.test(path)) return 'instructions';
  if (/\.(agent|chatmode)\.md$/.test(path)) return 'agent';
  if (/\/skill\.md$/i.test(path)) return 'skill';
  if (/\.json$/i.test(path)) return 'hook';
  if (!path.endsWith('.md') || path.endsWith('/README.md')) return undefined;
  if (/\/\.(github|claude|copilot)\/agents\/[^/]*$/.test(path)) return 'agent';
  return isAmongRules(path) ? 'instructions' : undefined;
}
