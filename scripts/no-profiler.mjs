// Replaces secretlint's profiler, which keeps a mark of every run for ever and searches them all on each new one.
export const secretLintProfiler = { mark() {} };
