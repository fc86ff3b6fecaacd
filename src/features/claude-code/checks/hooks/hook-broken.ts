// A hook is never run, and no message holds more of its command than the path of its script.
import { mayComeLater } from '../../../../analysis/findings/expected-places';
import { firstLine, fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { findMatcherFlaw, type MatcherFlaw } from '../../../../assistants/claude-code/listings/hook-matchers';
import { type ActiveHook, activeHooks, hooksIn } from '../../../../assistants/claude-code/listings/hooks';
import type { SettingsFile } from '../../../../assistants/claude-code/settings/settings-file';
import { uniqueBy, valueAt } from '../../../../base/collections';
import { parseJson } from '../../../../formats/json';
import { findMissingExecuteBit } from '../../../../workspace/git/executable';
import type { Site } from '../../../../workspace/site';
import { TEXT } from '../../../../workspace/text-reader';
import type { ClaudeCheck } from '../check';
import { findScript } from './hook-script';

const UNREAD_FILES = ['.claude/hooks.json', '.claude/hooks/hooks.json', '.claude/config.json'];

const REASONS: Readonly<Record<MatcherFlaw['kind'], string>> = {
  'invalid-expression': 'it is read as a regular expression, and is not a valid one',
  'not-a-name': 'it is compared with a name alone, such as Bash, and never with arguments or paths',
  'tool-on-other-event': "at this event it is not compared with a tool's name",
  'letter-case': 'letter case counts',
  'server-only': "it names a server, and is compared with the whole name of each of that server's tools",
  spaces: 'a space does not separate names',
};

function deadMatcher({ event, matcher, place: { path }, groupIndex }: ActiveHook, file: SettingsFile): Occurrence[] {
  const flaw = findMatcherFlaw(event, matcher);
  if (!flaw) return [];
  const { span } = file.places.of(['hooks', event, groupIndex, 'matcher']);
  const message = `This ${event} hook never runs, since its matcher cannot match: ${REASONS[flaw.kind]}.`;
  if (!('meant' in flaw) || !span.end) return [{ ...where(path, file, span), message }];
  const text = JSON.stringify(flaw.meant);
  const fixes = fix('correct-matcher', `Change the matcher to ${text}`, path, file.source, [{ ...span, text }]);
  return [{ ...where(path, file, span), message, fixes: () => fixes }];
}

async function findScriptProblem(site: Site, path: string, isRunDirectly: boolean): Promise<string | undefined> {
  const { kind, realPath } = await site.disk.locate(path);
  if (kind === 'missing' || kind === 'dangling-link')
    return (await mayComeLater(site, realPath)) ? undefined : 'does not exist';
  const witness = kind === 'file' && isRunDirectly && (await findMissingExecuteBit(site, path));
  if (witness === 'git') return 'is not executable in git. Run `git update-index --chmod=+x` on it';
  return witness ? 'is not executable. Run `chmod +x` on it' : undefined;
}

async function brokenScript(launch: ClaudeLaunch, hook: ActiveHook, file: SettingsFile): Promise<Occurrence[]> {
  const { disk, folder } = launch;
  const { paths } = disk;
  const { event, handler, place, groupIndex, handlerIndex } = hook;
  // The hooks of other settings serve other folders too, which may have the script.
  if (!paths.same(paths.parent(place.path), paths.child(folder, '.claude')) || paths.same(folder, launch.home))
    return [];
  const script = await findScript(handler);
  const path = script && paths.resolve(folder, script.path);
  const problem = path && paths.contains(folder, path) && (await findScriptProblem(launch, path, script.isRunDirectly));
  if (!problem) return [];
  const name = paths.relative(folder, path);
  const { span } = file.places.of(['hooks', event, groupIndex, 'hooks', handlerIndex, 'command']);
  const message = `This ${event} hook fails: its script ${name} ${problem}.`;
  return [{ ...where(place.path, file, span), about: name, message, decision: { key: problem } }];
}

/** A plugin's manifest may name such a file, and a copy of hooks that the settings have too loses nothing. */
async function unreadFile({ disk, folder }: ClaudeLaunch, name: string, active: ActiveHook[]): Promise<Occurrence[]> {
  const path = disk.paths.resolve(folder, name);
  const source = (await disk.read(path, TEXT)).value?.source;
  if (!source) return [];
  for (const manifest of ['.claude-plugin', '.claude/.claude-plugin']) {
    if (await disk.exists(disk.paths.resolve(folder, manifest))) return [];
  }
  const json = parseJson(source);
  const written = hooksIn(valueAt(json, 'hooks') ?? json, () => ({ path, line: 1 }));
  const keyOf = ({ event, handler }: ActiveHook): string => JSON.stringify([event, handler.command, handler.prompt]);
  const running = new Set(active.map(keyOf));
  if (written.every((hook) => running.has(keyOf(hook)))) return [];
  const message = 'Claude Code never reads this file, so its hooks do not run. They belong in .claude/settings.json.';
  return [{ ...firstLine(path, source), message }];
}

export const hookBroken: ClaudeCheck = {
  code: 'hook-broken',
  grade: 'warning',
  summary: 'A hook never runs, or fails whenever it does.',
  help: 'Its script is missing or not executable. Or its matcher can never match, such as `bash` for `Bash`, `Bash(git *)`, or `mcp__github` without `__.*`. Or it is in a file that Claude Code never reads, such as `.claude/hooks.json`. Scripts that git ignores are not checked, since a build may make them.',
  fixes: [{ id: 'correct-matcher', safe: false, summary: 'Corrects the matcher, so that the hook starts to run.' }],
  isAboutMissingFiles: true,
  async find({ launch }) {
    const active = await activeHooks(launch);
    const found: Occurrence[] = [];
    for (const hook of active) {
      const file = launch.layers.find(({ path, scope }) => path === hook.place.path && scope !== 'managed')?.file;
      if (file) found.push(...deadMatcher(hook, file), ...(await brokenScript(launch, hook, file)));
    }
    for (const name of UNREAD_FILES) found.push(...(await unreadFile(launch, name, active)));
    return uniqueBy(found, ({ path, start }) => `${path} ${start.line} ${start.column}`);
  },
};
