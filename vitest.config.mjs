import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/{unit,conformance}/**/*.test.ts'], testTimeout: 60_000 },
});
