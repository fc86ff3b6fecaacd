// The text that settings add to Codex's prompt, apart from AGENTS.md.
import { countLines } from '../../base/text';
import { isUtf8 } from '../../workspace/file-system';
import { TEXT } from '../../workspace/text-reader';
import type { CodexConfig } from './configuration';
import { whole } from './cuts';
import type { CodexEntry, Sent, Source } from './entries';
import { failureAt, pathIn, placeOf, type Setting, type StartFailure, textSetting } from './layers';
import { KEYS } from './names';
import { isBlank, isOurLimit, readFile } from './reading';

export interface ConfiguredText {
  readonly outcomes: readonly CodexEntry[];
  readonly failure?: StartFailure;
}

function inline(by: Setting<string> | undefined, kind: 'developer-instructions' | 'base-instructions'): Sent[] {
  if (!by || isBlank(by.value)) return [];
  const { path, scope } = by.layer;
  const text = by.value.trim();
  const lineOrigins = (): number[] => new Array<number>(countLines(text)).fill(placeOf(by).line);
  return [{ path, scope, kind: 'prompt', reason: { kind, by }, text, lineOrigins }];
}

async function baseInstructions(config: CodexConfig): Promise<ConfiguredText> {
  const { layers } = config;
  const by = textSetting(layers, KEYS.baseInstructionsFile);
  if (!by) return { outcomes: inline(textSetting(layers, KEYS.baseInstructions), 'base-instructions') };
  const path = pathIn(config, by.layer, by.value);
  const { value: file, fault } = await readFile(config, path, TEXT);
  const source: Source = { path, scope: by.layer.scope, kind: 'prompt', file };
  if (isOurLimit(fault)) return { outcomes: [{ ...source, cause: { kind: fault } }] };
  if (file && isUtf8(file) && !isBlank(file.source)) {
    return { outcomes: [{ ...source, ...whole(file.source), reason: { kind: 'base-instructions', by } }] };
  }
  const problem = `\`${KEYS.baseInstructionsFile}\` names a file that is missing, blank or not UTF-8`;
  return { outcomes: [], failure: failureAt(by, problem) };
}

export async function configuredText(config: CodexConfig): Promise<ConfiguredText> {
  const { layers, requirements } = config;
  const { outcomes, failure } = await baseInstructions(config);
  const added = [textSetting(layers, KEYS.developerInstructions), textSetting(requirements, KEYS.managedInstructions)];
  return { outcomes: [...outcomes, ...added.flatMap((it) => inline(it, 'developer-instructions'))], failure };
}
