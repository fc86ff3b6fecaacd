// The files that the model is only told about, so that it can open them itself.
import { estimateTokens } from '../../formats/tokens';
import type { Listed } from '../../model/stack';
import { attachedTokens, type CopilotDocument, joined, keyNamed, type ScopeKey, stringsOf } from './document';
import { type CopilotFile, scopeOf } from './files';
import type { CopilotLaunch } from './launch';
import { Wording } from './wording';

export interface Notice {
  readonly file: CopilotFile;
  readonly description?: string;
  readonly applyTo?: string;
}

function fieldsOf(document: CopilotDocument, scopeKey: ScopeKey | undefined): Omit<Notice, 'file'> {
  if (!document.bodyStart) return {};
  const description = keyNamed(document, 'description')?.value;
  const strings = stringsOf(document.scopeKey);
  const withoutKey = scopeKey === 'paths' ? '**' : undefined;
  return {
    description: (description?.kind === 'text' && description.value) || undefined,
    applyTo: strings ? joined(strings) || undefined : withoutKey,
  };
}

function nestedNotice(launch: CopilotLaunch, path: string): Notice {
  const { paths } = launch.disk;
  const folder = paths.relative(launch.workspace, paths.parent(path));
  const description = folder ? `Instructions for folder '${folder}'` : 'Instructions for the workspace';
  return { file: { path, scope: scopeOf(launch, path) }, description };
}

/** Every pattern file is listed, whether or not it is attached. */
export const noticesOf = (launch: CopilotLaunch): Notice[] => [
  ...launch.patternFiles.flatMap((file) => (file.document ? { file, ...fieldsOf(file.document, file.scopeKey) } : [])),
  ...launch.nestedFiles.map((path) => nestedNotice(launch, path)),
];

const element = (name: string, text: string | undefined): string => (text ? `<${name}>${text}</${name}>\n` : '');

export function listFiles(launch: CopilotLaunch, withBodyTokens = false): Listed[] {
  const wording = new Wording(launch);
  return noticesOf(launch).map(({ file, description, applyTo }) => {
    const fields = element('description', description) + element('file', file.path) + element('applyTo', applyTo);
    const text = `<instruction>\n${fields}</instruction>`;
    const sentence = 'the model is told of this file, and may open it';
    return {
      ...wording.entry(file, { code: 'listed', short: 'listed', sentence, place: { path: file.path, line: 1 } }),
      kind: 'instructions',
      when: 'launch',
      text,
      tokens: estimateTokens(text),
      bodyTokens: withBodyTokens && file.document ? attachedTokens(file.document) : undefined,
    };
  });
}
