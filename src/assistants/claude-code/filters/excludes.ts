import { getOrMake } from '../../../base/collections';
import type { Cause } from '../entries';
import type { ClaudeConfig } from '../settings/configuration';
import { stringsIn } from '../settings/layers';
import { causesFrom, type Filter, firstCause, NO_FILTER, PAST_LIMIT, type PathTest, withRealPrefix } from './filter';

/** `claudeMdExcludes`: shell globs on the absolute path, in which only a drive letter has no case. */
export async function excludeFilter(config: ClaudeConfig): Promise<Filter> {
  const patterns = config.layers.flatMap((layer) => stringsIn(layer, 'claudeMdExcludes'));
  if (!patterns.length) return NO_FILTER;
  const { paths } = config.disk;
  const { shellGlob } = await import('../../../formats/shell-glob');
  const tests: PathTest[] = [];
  for (const { text, place } of patterns) {
    const written = text.replaceAll('\\', '/');
    const real = await withRealPrefix(config, written);
    for (const spelling of real ? [written, real] : [written]) {
      const matches = shellGlob(paths.withLargeDrive(spelling));
      tests.push((path) => {
        const outcome = matches(paths.withLargeDrive(paths.withSlashes(path)));
        if (outcome === 'undetermined') return PAST_LIMIT;
        return outcome ? { kind: 'excluded', pattern: text, place } : undefined;
      });
    }
  }
  const results = new Map<string, Cause[]>();
  return firstCause((path) => getOrMake(results, path, () => causesFrom(tests, path)));
}
