// Becomes dist/cli.js. It runs the command line's chunks, with V8's code cache where the build left one that fits.
// Nothing is ever written here: dist may be read-only, or lie inside the user's project.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { CACHE_FOLDER, wrapped } from './chunk-format';

interface Chunk {
  exports: unknown;
}

type ChunkBody = (module: Chunk, load: (name: string) => unknown, folder: string) => void;

const WRITABLE_BY_OTHERS = 0o022;

const chunks = new Map<string, Chunk>();
const ownStats = fs.statSync(__filename);

/** A cache is code, so nobody may be able to write it who cannot write this script. */
function isTrusted(file: string): boolean {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats?.uid === ownStats.uid && !(stats.mode & WRITABLE_BY_OTHERS & ~ownStats.mode);
}

const cacheFolder = path.join(__dirname, CACHE_FOLDER);
const hasCaches = isTrusted(cacheFolder);

function cacheOf(name: string): Buffer | undefined {
  const file = `${cacheFolder}/${name}.bin`;
  return hasCaches && isTrusted(file) ? fs.readFileSync(file) : undefined;
}

function run(name: string): Chunk {
  const filename = `${__dirname}/${name}`;
  // V8 itself turns down a cache that was made under other flags, and then compiles as usual.
  const script = new Script(wrapped(fs.readFileSync(filename, 'utf8')), { filename, cachedData: cacheOf(name) });
  const chunk: Chunk = { exports: {} };
  chunks.set(name, chunk);
  (script.runInThisContext() as ChunkBody)(chunk, load, __dirname);
  return chunk;
}

function load(request: string): unknown {
  if (!request.startsWith('./')) return module.require(request);
  const name = request.slice(2);
  return (chunks.get(name) ?? run(name)).exports;
}

load('./cli-main.js');
