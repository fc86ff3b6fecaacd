// Asks a release of Claude Code about itself, for the scripts that generate data from it.
import fs from 'node:fs';
import { installedIn, installInScratch, PROGRAMS } from './programs.mjs';
import { inSandbox } from './sandbox.mjs';

export const APP = '/home/dev/app';

/** `release` is a version to install, or a folder whose `node_modules` has Claude Code. */
export function claudeOf(release) {
  const folder = fs.existsSync(release) ? release : installInScratch(PROGRAMS.claude, release);
  const { version, binary } = installedIn(PROGRAMS.claude, folder);
  const run = (script, input) => inSandbox(script, input, { '/opt/claude': binary });
  return {
    version,
    folder,
    run,
    context: (spec) => run('context-case.mjs', { cwd: APP, ...spec }),
    /** For each sample, written as the settings file of `scope`: whether it `isVoid`, what was `kept`, and the `complaints`. */
    judgeSettings: (scope, samples) => run('settings-case.mjs', { scope, samples }),
    /** For each sample of plugin-samples.mjs: whether the plugin `isVoid`, and the `complaints`. */
    judgePlugins: (plugins) => run('plugins-case.mjs', { plugins }),
  };
}

/** The tokens of each memory file in a report, by path. Above 1,000 they are rounded to 100. */
export function memoryTokensIn(report) {
  const rows = [...report.matchAll(/^\| [^|]+ \| (\/.+) \| ([\d.]+)(k?) \|$/gm)];
  return new Map(rows.map(([, file, figure, thousands]) => [file, Math.round(figure * (thousands ? 1000 : 1))]));
}
