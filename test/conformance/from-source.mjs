import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';
import { build } from 'esbuild';
import { forNode } from '../../scripts/bundling.mjs';

/** The exports of a file under `src`, for a script that Node.js runs as it is. */
export async function fromSource(file) {
  const entryPoints = [fileURLToPath(new URL(`../../src/${file}`, import.meta.url))];
  const { outputFiles } = await build({ ...forNode, entryPoints, write: false });
  const module = {};
  compileFunction(outputFiles[0].text, ['module', 'require'])(module, createRequire(import.meta.url));
  return module.exports;
}
