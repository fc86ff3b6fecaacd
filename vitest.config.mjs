import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,conformance}/**/*.test.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
    // A worker loads the source once for all its files. So a test may use `vi.spyOn`, but not `vi.mock`.
    isolate: false,
    restoreMocks: true,
    // As in the bundles. An alias reaches only the packages that are inlined.
    alias: { '@secretlint/profiler': path.join(import.meta.dirname, 'scripts/no-profiler.mjs') },
    server: { deps: { inline: ['@secretlint/core'] } },
  },
});
