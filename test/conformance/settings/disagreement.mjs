// How what we take from a settings file differs from what Claude Code took.

/** The keys that decide what Claude is told. Of others we may keep a value that Claude Code drops. */
const DECIDING =
  /^\.(claudeMd|autoMemory|agent=|outputStyle|skillOverrides|skillListing|enabledPlugins|disableAllHooks|allowManaged(Hooks|Permission)|strictPluginOnly|permissions\.(additionalDirectories|blockReadsOutside))/;

/** Such as `.permissions.deny="Read(a)"`. Places in lists are left out, since they shift. */
function leavesOf(value, path = '') {
  if (typeof value !== 'object') return [`${path}=${JSON.stringify(value)}`];
  return Object.entries(value ?? {}).flatMap(([key, it]) =>
    leavesOf(it, Array.isArray(value) ? path : `${path}.${key}`),
  );
}

/** `verdict` is Claude Code's, and `file` is what we parsed. Undefined if they agree. */
export function disagreement(sample, verdict, file) {
  if (verdict.isVoid && !file.problems.length) return `Claude Code voids it: ${verdict.complaints[0]}`;
  if (!verdict.isVoid && file.problems.length) return `Only we void it: ${file.problems[0].message}`;
  const [theirs, ours] = [verdict.kept, file.values].map((values) => new Set(leavesOf(values)));
  const lost = leavesOf(sample).find((leaf) => theirs.has(leaf) && !ours.has(leaf));
  if (lost) return `Only we drop ${lost}`;
  const differs = [...theirs, ...ours].find((leaf) => DECIDING.test(leaf) && theirs.has(leaf) !== ours.has(leaf));
  return differs && `Only ${ours.has(differs) ? 'we have' : 'Claude Code has'} ${differs}`;
}
