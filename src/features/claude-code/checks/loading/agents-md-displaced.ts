import { rewrite } from '../../../../analysis/edits/file-changes';
import { firstLine, type Fix, type Occurrence } from '../../../../analysis/findings/finding';
import type { Source } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import { AGENTS_MD, CLAUDE_MD } from '../../../../assistants/claude-code/names';
import { loadingFiles } from '../../../../assistants/inventory';
import { uniqueBy } from '../../../../base/collections';
import { DOCUMENT } from '../../../../formats/document-reader';
import { parseOutline } from '../../../../formats/markdown-outline';
import { importsFrom, withImports } from '../../edits/claude-files';
import type { ClaudeCheck, ClaudeInput } from '../check';

/** Imports it from a CLAUDE file of its own folder, which is made if there is none. */
async function importFix(input: ClaudeInput, agentsMd: Source): Promise<Fix[]> {
  const { disk, folder } = input.launch;
  const { paths } = disk;
  if (!paths.contains(folder, agentsMd.path)) return [];
  const neighbour = loadingFiles(input).find(
    ({ source }) =>
      source.kind === 'claude-md' &&
      source.scope !== 'user' &&
      source.scope !== 'managed' &&
      source.folder === agentsMd.folder,
  );
  const path = neighbour?.source.path ?? paths.child(agentsMd.folder, CLAUDE_MD);
  const imports = await importsFrom(disk, path, [agentsMd.path]);
  return [
    {
      id: 'import-agents-md',
      title: `Import it from ${paths.relative(folder, path)}`,
      changes: [await rewrite(disk, path, (text) => withImports(text, imports))],
      intent: { loads: [{ path: agentsMd.path }] },
    },
  ];
}

/** Below a dot folder or `docs`, or beside a SKILL.md, it is another tool's, or a page to read. */
async function isForOthers({ launch: { disk, folder } }: ClaudeInput, agentsMd: Source): Promise<boolean> {
  const folders = disk.paths.relative(folder, agentsMd.folder).split('/');
  if (folders.some((name) => /^(\.[^.].*|docs?)$/.test(name))) return true;
  return disk.exists(disk.paths.child(disk.paths.parent(agentsMd.path), 'SKILL.md'));
}

/** A link or a code span leaves it to Claude to read the file, which its author may well mean. */
function isPointedTo(input: ClaudeInput, agentsMd: Source): boolean {
  const { paths } = input.launch.disk;
  return loadingFiles(input).some(({ source, document }) => {
    const outline = document.text.includes(AGENTS_MD) ? parseOutline(document.source) : undefined;
    const targets = outline?.links.flatMap((link) => ('target' in link ? link.target.replace(/#.*/, '') : [])) ?? [];
    const names = [...targets, ...(outline?.codeSpans.map(({ text }) => text) ?? [])];
    const bases = [paths.parent(source.path), source.folder];
    return names.some((name) => bases.some((base) => paths.same(paths.resolve(base, name), agentsMd.path)));
  });
}

const OPENING_CHARACTERS = 500;

/** It sends other tools to the file that Claude gets anyway. A heading with that name is only a sign of a copy. */
const pointsToClaudeFile = (text: string): boolean =>
  text.slice(0, OPENING_CHARACTERS).replace(/^#.*/gm, '').includes(CLAUDE_MD);

/** The launch's own too: a subfolder's import makes one an instruction, though most conversations never get it. */
function displacedFiles({
  launch,
  instructions,
  deadImports,
}: ClaudeInput): Pick<ClaudeInstruction, 'source' | 'cause'>[] {
  const displaced = [...launch.skipped, ...instructions].filter(({ cause }) => cause?.kind === 'displaced');
  const hasOwnFinding = (path: string): boolean => deadImports.some(({ source }) => source.path === path);
  return uniqueBy(displaced, ({ source }) => source.path).filter(({ source }) => !hasOwnFinding(source.path));
}

/** An import or a copy gives Claude the same text. For a file of the launch, it has to be at launch. */
function arrivesAnyway(input: ClaudeInput, agentsMd: Source, text: string): boolean {
  const { disk, folder } = input.launch;
  const isOfLaunch = disk.paths.contains(agentsMd.folder, folder);
  return loadingFiles(input).some(({ document, when }) => document.text === text && (!isOfLaunch || when === 'launch'));
}

export const agentsMdDisplaced: ClaudeCheck = {
  code: 'agents-md-displaced',
  grade: 'warning',
  summary: 'A CLAUDE file switches this AGENTS.md off.',
  help: 'The CLAUDE file that the message names switches this AGENTS.md off, and nothing imports it, is a symbolic link to it or has the same text. The fix adds the import. It is only a hint where a file that loads names it in a link or a code span, where its own opening refers to CLAUDE.md, and for one below a dot folder or `docs`, or beside a SKILL.md.',
  fixes: [{ id: 'import-agents-md', safe: false, summary: 'Imports it.' }],
  find: async (input) => {
    const { disk } = input.launch;
    const findings: Occurrence[] = [];
    for (const { source, cause } of displacedFiles(input)) {
      const document = (await disk.read(source.path, DOCUMENT)).value;
      if (cause?.kind !== 'displaced' || !document?.text || arrivesAnyway(input, source, document.text)) continue;
      const mayBeMeant =
        pointsToClaudeFile(document.text) || isPointedTo(input, source) || (await isForOthers(input, source));
      const displacer = disk.paths.relative(disk.paths.parent(source.path), cause.by);
      findings.push({
        ...firstLine(source.path, document.source),
        severity: mayBeMeant ? 'hint' : undefined,
        message: `Claude Code does not read this file: ${displacer} switches it off, and does not import it.`,
        fixes: () => importFix(input, source),
      });
    }
    return findings;
  },
};
