// Findings that one decision settles are shown as one. Each keeps its id, so a baseline or a comment still holds just one.
import { groupBy } from '../../base/collections';
import { count } from '../../base/display';
import type { Fix, Graded } from './finding';

function groupsOf<Item extends Graded>(findings: readonly Item[]): [Item, ...Item[]][] {
  const open = findings.filter(({ decision, severity }) => decision && severity !== 'hint');
  const groups = groupBy(open, ({ assistant, code, decision }) => [assistant, code, decision?.key].join('\0'));
  return [...groups.values()].filter(({ length }) => length > 1);
}

/** Each finding of a decision offers the fix for all of them first. */
export function withJointFixes<Item extends Graded>(findings: readonly Item[]): Item[] {
  const changed = new Map<Item, Item>();
  for (const group of groupsOf(findings)) {
    const paths = group.map(({ path }) => path);
    for (const finding of group) {
      const fixAll = finding.decision?.fixAll;
      if (!fixAll) continue;
      const fixes = async (): Promise<Fix[]> => [...(await fixAll(paths)), ...((await finding.fixes?.()) ?? [])];
      changed.set(finding, { ...finding, fixes });
    }
  }
  return findings.map((finding) => changed.get(finding) ?? finding);
}

/** The finding with the shortest path speaks for its decision, and the others become hints. */
export function oncePerDecision<Item extends Graded>(findings: readonly Item[]): Item[] {
  const changed = new Map<Item, Item>();
  for (const group of groupsOf(findings)) {
    const [first, ...others] = group.sort((a, b) => a.path.length - b.path.length);
    const noun = others.some(({ path }) => path === first.path) ? 'more place' : 'more file';
    const message = `${first.message} The same cause affects ${count(others.length, noun)}, each marked with a hint.`;
    changed.set(first, { ...first, message });
    for (const other of others) changed.set(other, { ...other, severity: 'hint' });
  }
  return findings.map((finding) => changed.get(finding) ?? finding);
}
