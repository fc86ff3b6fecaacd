import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { ClaudeScope } from '../../assistants/claude-code/main-files';
import type { MemoryStore, Note } from '../../assistants/claude-code/memory/store';
import { Refusal } from '../../base/refusal';
import { withoutBom } from '../../base/text';
import { findFrontMatter } from '../../formats/front-matter';
import { findSecrets } from '../../formats/secrets';
import type { Draft } from '../../model/plan';
import { planClaudeFile } from './claude-files';
import { textOf } from './file-changes';
import { planForget } from './notes';
import { createRule, type NewRule, rulesFolderOf } from './rules';

/** The note as a section: its title, its description unless the body repeats it, and its body. */
function asSection({ name, stem, description }: Note, source: string): string {
  const frontMatter = findFrontMatter(source);
  // A block that gave no field may be prose between two rules, and a `---` in a value ends the block early: keep those whole.
  const isPlainBlock = frontMatter && (name ?? description) && source[frontMatter.span.end - 1] === '\n';
  const body = (isPlainBlock ? source.slice(frontMatter.bodyStart) : withoutBom(source)).trim();
  const summary = description && !body.replace(/\s+/g, ' ').includes(description) ? description : '';
  const [, heading = `## ${name ?? stem}`, rest = body] = /^(#{1,6} .*)\s*([^]*)$/.exec(body) ?? [];
  return `${[heading, summary, rest].filter(Boolean).join('\n\n')}\n`;
}

export async function planPromote(
  launch: ClaudeLaunch,
  store: MemoryStore,
  note: Note,
  target: ClaudeScope | NewRule,
): Promise<Draft> {
  const section = asSection(note, (await textOf(launch.disk, note.path)) ?? '');
  if (target !== 'local' && target !== 'user') {
    const secrets = await findSecrets(section);
    if (!secrets)
      throw new Refusal(
        `${note.relative} could not be checked for secrets in time, so it does not go to a shared file.`,
      );
    if (secrets[0])
      throw new Refusal(
        `${note.relative} seems to hold a secret (${secrets[0].kind}). Take it out, or promote the note to a private file.`,
      );
  }
  const arrival =
    typeof target === 'string'
      ? await planClaudeFile(launch, target, section)
      : { changes: [await createRule(launch, rulesFolderOf(launch, launch.folder), target, section)], remarks: [] };
  const { changes } = await planForget(launch.disk, store, note);
  return {
    title: `Promote ${note.stem} to ${launch.disk.paths.name(arrival.changes.at(-1)?.path ?? '')}`,
    changes: [...arrival.changes, ...changes],
    remarks: arrival.remarks,
  };
}
