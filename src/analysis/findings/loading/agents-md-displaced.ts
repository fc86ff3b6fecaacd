import type { Source } from '../../../assistants/claude-code/entries';
import { CLAUDE_MD } from '../../../assistants/claude-code/names';
import { DOCUMENT } from '../../../formats/document-reader';
import { importsFrom, withImports } from '../../edits/claude-files';
import { rewrite } from '../../edits/file-changes';
import { type Check, firstLine, type Fix, loadingFiles, type Occurrence, type Subject } from '../finding';

/** Imports it from a CLAUDE file of its own folder, which is made if there is none. */
async function importFix(subject: Subject, agents: Source): Promise<Fix[]> {
  const { disk, folder } = subject.launch;
  const { paths } = disk;
  if (!paths.contains(folder, agents.path)) return [];
  const neighbour = loadingFiles(subject).find(
    ({ source }) =>
      source.kind === 'claude-md' &&
      source.scope !== 'user' &&
      source.scope !== 'managed' &&
      source.folder === agents.folder,
  );
  const path = neighbour?.source.path ?? paths.child(agents.folder, CLAUDE_MD);
  const imports = await importsFrom(disk, path, [agents.path]);
  return [
    {
      id: 'import-agents-md',
      title: `Import it from ${paths.relative(folder, path)}`,
      changes: [await rewrite(disk, path, (text) => withImports(text, imports))],
      intent: { loads: [{ path: agents.path }] },
    },
  ];
}

export const agentsMdDisplaced: Check = {
  code: 'agents-md-displaced',
  grade: 'warning',
  summary: 'A CLAUDE file switches this AGENTS.md off.',
  help: 'The CLAUDE file that the message names switches this AGENTS.md off, and nothing imports it, links to it or has the same text. The fix adds the import.',
  fixes: [{ id: 'import-agents-md', safe: false, summary: 'Imports it.' }],
  find: async (subject) => {
    const { launch, instructions, deadImports } = subject;
    const { disk } = launch;
    const findings: Occurrence[] = [];
    for (const { source, cause } of instructions) {
      if (cause?.kind !== 'displaced' || deadImports.some((it) => it.source.path === source.path)) continue;
      const document = (await disk.read(source.path, DOCUMENT)).value;
      // A copy gives Claude the same text.
      if (!document?.text || loadingFiles(subject).some((it) => it.document.text === document.text)) continue;
      findings.push({
        ...firstLine(source.path, document.source),
        message: `Claude Code does not read this file: ${disk.paths.relative(disk.paths.parent(source.path), cause.by)} switches it off, and nothing imports it.`,
        fixes: () => importFix(subject, source),
      });
    }
    return findings;
  },
};
