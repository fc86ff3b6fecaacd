import { firstLine, type Occurrence, where } from '../../../analysis/findings/finding';
import type { CodexLaunch } from '../../../assistants/codex/launch';
import { lineAround } from '../../../base/text';
import type { CodexCheck } from './check';

function failureIn({ failure, codexHome }: CodexLaunch): Occurrence[] {
  if (!failure) return [];
  const { problem, layer, offset = 0 } = failure;
  const place = layer?.toml
    ? where(layer.path, layer.toml, lineAround(layer.toml.source, offset))
    : firstLine(layer?.path ?? codexHome);
  // The marked line may hold a key, so it is not what the finding is known by.
  return [{ ...place, about: problem, message: `Codex does not start: ${problem}.` }];
}

export const configInvalid: CodexCheck = {
  code: 'codex-config-invalid',
  grade: 'error',
  summary: 'Its configuration keeps Codex from starting.',
  help: 'A `config.toml` does not parse, a key has a value that Codex refuses, or the permission profile is broken or denies an AGENTS.md. Codex stops with an error.',
  fixes: [],
  find: ({ launches }) => launches.flatMap(failureIn),
};
