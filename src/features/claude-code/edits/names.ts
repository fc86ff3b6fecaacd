import { capitalized } from '../../../base/display';
import { INDEX_NAME } from '../../../assistants/claude-code/names';
import { Refusal } from '../../../base/refusal';

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export function slugOf(text: string, fallback: string): string {
  const words =
    text
      .toLowerCase()
      .normalize('NFC')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.slice(0, 6).join('-')].slice(0, 60).join('') || fallback;
}

/** Why `name` cannot name a note or a rule, if it cannot. */
export function nameProblem(name: string): string | undefined {
  if (!name.trim()) return 'Type a name.';
  if (/[\\/]|^\./.test(name)) return 'A name cannot lead out of the folder: no slashes, and no dot at the start.';
  if (/[\p{Cc}<>:"|?*#%[\]()]/u.test(name) || RESERVED_ON_WINDOWS.test(name) || name.length > 100)
    return 'That name does not work as a file name and a link on every system.';
  return fileNameOf(name).toLowerCase() === INDEX_NAME.toLowerCase() ? 'That name belongs to the index.' : undefined;
}

const fileNameOf = (name: string): string => `${name.trim().replace(/\.md$/, '')}.md`;

export function markdownName(name: string): string {
  const problem = nameProblem(name);
  if (problem) throw new Refusal(problem);
  return fileNameOf(name);
}

/** Equal for `use-vpn`, `use_vpn.md` and "Use VPN". */
export const looseName = (name: string): string =>
  name
    .replace(/\.md`?$/, '')
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '')
    .toLowerCase();

export const titleOf = (stem: string): string => capitalized(stem.replace(/[-_]+/g, ' '));
