import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { Script } from 'node:vm';
import { transformSync } from 'esbuild';

const format = transformSync(fs.readFileSync(new URL('../src/hosts/cli/chunk-format.ts', import.meta.url)), {
  loader: 'ts',
});
const { CACHE_FOLDER, wrapped } = await import(`data:text/javascript,${encodeURIComponent(format.code)}`);

/** V8 compiles a function when it is first called, and caches only what it has compiled. */
function compileWhole(source) {
  v8.setFlagsFromString('--no-lazy');
  const script = new Script(wrapped(source));
  // A cache is used only under the flags that it was written under.
  v8.setFlagsFromString('--lazy');
  return script;
}

/** Saves the command line the compiling of its chunks, when it runs on this same Node.js. */
export function writeCodeCaches(dist) {
  const folder = path.join(dist, CACHE_FOLDER);
  fs.mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const name of fs.readdirSync(dist).filter((it) => it.startsWith('cli-'))) {
    const script = compileWhole(fs.readFileSync(path.join(dist, name), 'utf8'));
    fs.writeFileSync(path.join(folder, `${name}.bin`), script.createCachedData(), { mode: 0o644 });
  }
}
