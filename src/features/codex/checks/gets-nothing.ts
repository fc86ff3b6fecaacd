import { rewrite, textOf } from '../../../analysis/edits/file-changes';
import { firstLine, type Fix } from '../../../analysis/findings/finding';
import { claudeCode } from '../../../assistants/claude-code/assistant';
import type { ClaudeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CLAUDE_MD } from '../../../assistants/claude-code/names';
import { GETS_NOTHING, hasProjectText } from '../../../assistants/codex/for-claude';
import { AGENTS_MD } from '../../../assistants/codex/names';
import { loadingFiles } from '../../../assistants/inventory';
import { lineEndingOf, withoutBom } from '../../../base/text';
import { writeImport } from '../../../formats/mentions';
import { ignoreStatus } from '../../../workspace/git/ignore';
import type { Readable } from '../../claude-code/checks/check';
import type { CodexCheck } from './check';

/** Front matter stays behind: Codex would take it for text. */
async function moveFix(launch: ClaudeLaunch, { source, document }: Readable): Promise<Fix[]> {
  const { disk } = launch;
  const { paths } = disk;
  const agentsPath = paths.child(source.folder, AGENTS_MD);
  const isLink = async (path: string): Promise<boolean> => (await disk.locate(path)).realPath !== path;
  if (source.kind !== 'claude-md' || (await isLink(source.path)) || (await isLink(agentsPath))) return [];
  const before = (await textOf(disk, source.path)) ?? '';
  const bom = before.slice(0, before.length - withoutBom(before).length);
  const bodyStart = Math.max(document.bodyStart, bom.length);
  const span = { start: bodyStart, end: before.length };
  const staysInFolder = paths.parent(source.path) === source.folder;
  const { cutOut } = await import('../../claude-code/edits/moved-text');
  const body = staysInFolder
    ? before.slice(bodyStart)
    : (await cutOut(launch, source.path, document, [{ selection: span, to: agentsPath }])).pieces
        .map(({ moved }) => moved)
        .join('');
  const importLine = writeImport(paths.relative(paths.parent(source.path), agentsPath));
  const hasImports = document.mentions.some(({ flaw }) => !flaw);
  const imports = hasImports ? ', so it will not get the files that the text imports' : '';
  return [
    {
      id: 'move-to-agents-md',
      title: `Move the text to ${AGENTS_MD}, and import it from ${CLAUDE_MD} (Codex follows no imports${imports})`,
      changes: [
        await rewrite(disk, agentsPath, (blank) => (blank || bom) + body),
        { path: source.path, before, after: before.slice(0, bodyStart) + importLine + lineEndingOf(before) },
      ],
      judgedFor: claudeCode.id,
      intent: { loads: [{ path: agentsPath }], rewords: [{ path: source.path }] },
    },
  ];
}

export const getsNothing: CodexCheck = {
  code: GETS_NOTHING,
  grade: 'warning',
  summary: 'The project has instructions for Claude Code only.',
  help: 'Codex reads AGENTS.md, but not CLAUDE.md or `.claude/rules`. After the fix, both assistants get the text of CLAUDE.md, though Codex still lacks its imports and the rules. If git ignores AGENTS.md, it is assumed to be generated, and nothing is reported.',
  fixes: [{ id: 'move-to-agents-md', safe: false, summary: 'Moves the text to AGENTS.md, and imports it.' }],
  async find({ launch, inventoryFor }) {
    const { disk, folder, root = folder, failure } = launch;
    const { paths } = disk;
    if (failure || hasProjectText(launch)) return [];
    // A script makes such a file in each clone.
    if ((await ignoreStatus(launch, paths.child(root, AGENTS_MD), false)).ignored) return [];
    const claude = (await inventoryFor(claudeCode)) as ClaudeInventory;
    const isOnTheWay = (holder: string): boolean => paths.contains(root, holder) && paths.contains(holder, folder);
    const forClaude = loadingFiles(claude).filter(
      ({ source }) => source.scope === 'project' && !source.import && isOnTheWay(source.folder),
    );
    const main = forClaude.find(({ source }) => source.kind === 'claude-md') ?? forClaude[0];
    if (!main) return [];
    const message = `Codex gets no instructions from this project: it reads ${AGENTS_MD}, and not this file.`;
    return [
      { ...firstLine(main.source.path, main.document.source), message, fixes: () => moveFix(claude.launch, main) },
    ];
  },
};
