// Becomes dist/cli.js. It runs the command line's chunks, with V8's code cache where the build left one that fits.
// Nothing is ever written here: dist may be read-only, or lie inside the user's project.
import { closeSync, existsSync, fstatSync, openSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  exports: unknown;
  readonly script: Script;
  readonly cacheFile: string;
}

type ChunkBody = (module: Chunk, exports: unknown, require: typeof load, folder: string, file: string) => void;

const WRITABLE_BY_OTHERS = 0o022;
/** Another Node.js looks in another folder, and finds none. */
const CACHE_FOLDER = join(__dirname, 'cache', `${process.version}-${process.platform}-${process.arch}`);

/** Those that have run. The build makes its caches from them. */
export const chunks = new Map<string, Chunk>();

const ownStats = statSync(__filename);

/** A cache is code, so nobody may be able to write it who cannot write this script. */
function isTrusted(stats: Stats): boolean {
  return stats.uid === ownStats.uid && !(stats.mode & WRITABLE_BY_OTHERS & ~ownStats.mode);
}

function readCache(file: string): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    return isTrusted(fstatSync(descriptor)) ? readFileSync(descriptor) : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function run(name: string): Chunk {
  const filename = join(__dirname, name);
  const cacheFile = join(CACHE_FOLDER, `${name}.bin`);
  const source = `(function(module,exports,require,__dirname,__filename){${readFileSync(filename, 'utf8')}\n})`;
  // V8 itself turns down a cache that was made under other flags, and then compiles as usual.
  const script = new Script(source, { filename, cachedData: readCache(cacheFile) });
  const chunk: Chunk = { exports: {}, script, cacheFile };
  chunks.set(name, chunk);
  (script.runInThisContext() as ChunkBody)(chunk, chunk.exports, load, __dirname, filename);
  return chunk;
}

function load(request: string): unknown {
  if (!request.endsWith('.js')) return module.require(request);
  const name = request.slice(2);
  return (chunks.get(name) ?? run(name)).exports;
}

function chunkFor([command, ...words]: readonly string[]): string {
  if (command !== 'explain' || words.some((word) => word.startsWith('--why'))) return './cli-main.js';
  const named = words.flatMap((word, at) => (word === '--assistant' ? `${word}=${words[at + 1]}` : word));
  const assistant = named.findLast((word) => word.startsWith('--assistant'));
  if (!assistant) return './cli-explain.js';
  return assistant === '--assistant=copilot' ? './cli-explain-copilot.js' : './cli-main.js';
}

const wanted = chunkFor(process.argv.slice(2));
// The extension and the plugin come without the chunks for `explain`.
load(existsSync(join(__dirname, wanted)) ? wanted : './cli-main.js');
