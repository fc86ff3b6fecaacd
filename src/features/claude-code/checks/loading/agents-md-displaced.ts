import { rewrite } from '../../../../analysis/edits/file-changes';
import { shareIn } from '../../../../analysis/findings/copies/rough-blocks';
import { isInSamples, isSideFolder } from '../../../../analysis/findings/expected-places';
import { firstLine, type Fix, type Occurrence } from '../../../../analysis/findings/finding';
import type { Source } from '../../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../../assistants/claude-code/inventory';
import { AGENTS_MD, CLAUDE_MD } from '../../../../assistants/claude-code/names';
import { loadingFiles } from '../../../../assistants/inventory';
import { groupBy, sum, uniqueBy } from '../../../../base/collections';
import { DOCUMENT } from '../../../../formats/document-reader';
import { generatedIn } from '../../../../formats/generated';
import { parseOutline } from '../../../../formats/markdown-outline';
import type { MemoryDocument } from '../../../../formats/memory-document';
import { namesOutsideHeadings } from '../../../../formats/page-names';
import type { Arrival, FileChange } from '../../../../model/plan';
import { importsFrom, withImports } from '../../edits/claude-files';
import type { ClaudeCheck, ClaudeInput } from '../check';

/** A CLAUDE file of its own folder, which may have to be made. */
function importerOf(input: ClaudeInput, agentsMd: Source): string {
  const neighbour = loadingFiles(input).find(
    ({ source }) =>
      source.kind === 'claude-md' &&
      source.scope !== 'user' &&
      source.scope !== 'managed' &&
      source.folder === agentsMd.folder,
  );
  return neighbour?.source.path ?? input.launch.disk.paths.child(agentsMd.folder, CLAUDE_MD);
}

async function planImports(input: ClaudeInput, files: readonly Source[]): Promise<Pick<Fix, 'changes' | 'intent'>> {
  const { disk } = input.launch;
  const changes: FileChange[] = [];
  for (const [importer, imported] of groupBy(files, (file) => importerOf(input, file))) {
    const imports = await importsFrom(
      disk,
      importer,
      imported.map(({ path }) => path),
    );
    changes.push(await rewrite(disk, importer, (text) => withImports(text, imports)));
  }
  // In a folder that has no other file yet, no read can show that the import works.
  const loads: Arrival[] = [];
  for (const { path, folder } of files) {
    if (folder === input.launch.folder || (await disk.list(folder))?.length !== 1) loads.push({ path });
  }
  return { changes, intent: { loads, mayChange: files.map(({ path }) => path) } };
}

const isInProject = ({ launch }: ClaudeInput, { path }: Source): boolean =>
  launch.disk.paths.contains(launch.folder, path);

async function importFix(input: ClaudeInput, agentsMd: Source): Promise<Fix[]> {
  if (!isInProject(input, agentsMd)) return [];
  const { disk, folder } = input.launch;
  const title = `Import it from ${disk.paths.relative(folder, importerOf(input, agentsMd))}`;
  return [{ id: 'import-agents-md', title, ...(await planImports(input, [agentsMd])) }];
}

async function importAllFix(input: ClaudeInput, paths: readonly string[]): Promise<Fix[]> {
  const files = displacedFiles(input)
    .map(({ source }) => source)
    .filter((source) => paths.includes(source.path) && isInProject(input, source));
  if (files.length < 2) return [];
  const title = `Import all ${files.length} ${AGENTS_MD} files, each from a ${CLAUDE_MD} beside it`;
  return [{ id: 'import-all-agents-md', title, ...(await planImports(input, files)) }];
}

/** In a side folder, among templates, below `docs`, in `examples` or beside a SKILL.md, it is for another tool or project, or a page to read. */
async function liesAside({ launch }: ClaudeInput, agentsMd: Source): Promise<boolean> {
  const { disk, folder } = launch;
  const name = disk.paths.relative(folder, agentsMd.folder);
  if (/(^|\/)docs?(\/|$)|^examples?$/.test(name) || isInSamples(name) || (await isSideFolder(launch, agentsMd.folder)))
    return true;
  return disk.exists(disk.paths.child(disk.paths.parent(agentsMd.path), 'SKILL.md'));
}

/** Files that share this much are kept as counterparts. */
const SHARE_OF_A_COUNTERPART = 0.25;

/** Fewer words than this stand in another file by chance. */
const FEWEST_WORDS = 50;

const longWordsOf = ({ text }: MemoryDocument): Set<string> => new Set(text.toLowerCase().match(/\p{L}{5,}/gu));

/** Whether `other` has most of its vocabulary, as a summary or a rewording does. */
function isRetoldIn(document: MemoryDocument, other: MemoryDocument): boolean {
  const words = [...longWordsOf(document)];
  const others = longWordsOf(other);
  return words.length >= FEWEST_WORDS && 2 * words.filter((word) => others.has(word)).length > words.length;
}

/** From here a CLAUDE.md and its rules are a whole guide, and the AGENTS.md beside it is mostly for other assistants. */
const TOKENS_OF_A_GUIDE = 1000;

function hasOwnGuide(input: ClaudeInput, agentsMd: Source): boolean {
  const isPart = ({ kind, folder }: Source): boolean =>
    (kind === 'claude-md' || kind === 'rule') && folder === agentsMd.folder;
  const parts = loadingFiles(input).filter(({ source }) => isPart(source));
  return sum(parts, ({ tokens }) => tokens) >= TOKENS_OF_A_GUIDE;
}

/** An import would give Claude much of the text twice. What differs is a matter for `copies-differ`. */
const hasCounterpart = (input: ClaudeInput, agentsMd: Source, document: MemoryDocument): boolean =>
  loadingFiles(input).some(
    (it) =>
      it.source.kind === 'claude-md' &&
      it.source.folder === agentsMd.folder &&
      (shareIn(document, it.document) > SHARE_OF_A_COUNTERPART || isRetoldIn(document, it.document)),
  );

/** A link, a code span or "see" leaves it to Claude to read the file, which its author may well mean. */
function isPointedTo(input: ClaudeInput, agentsMd: Source): boolean {
  const { paths } = input.launch.disk;
  return loadingFiles(input).some(({ source, document }) => {
    const outline = document.text.includes(AGENTS_MD) ? parseOutline(document.source) : undefined;
    const targets = outline?.links.flatMap((link) => ('target' in link ? link.target.replace(/#.*/, '') : [])) ?? [];
    const spans = outline?.codeSpans.map(({ text }) => text.replace(/^@\/?/, '')) ?? [];
    const toRead = document.text.match(/(?<=\b(?:[Ss]ee|[Rr]ead) \**)[\w./-]*AGENTS\.md/g) ?? [];
    const names = [...targets, ...spans, ...toRead];
    const bases = [paths.parent(source.path), source.folder];
    return names.some((name) => bases.some((base) => paths.same(paths.resolve(base, name), agentsMd.path)));
  });
}

const SENDS_TO_NEAREST = /\b(nearest|closest|look for an?)\b[\w `*]{0,20}AGENTS\.md/i;

/** As in "read the nearest AGENTS.md", which points to each one in a subfolder. */
const isLookedFor = (input: ClaudeInput, agentsMd: Source): boolean =>
  agentsMd.folder !== input.launch.folder &&
  loadingFiles(input).some(({ when, document }) => when === 'launch' && SENDS_TO_NEAREST.test(document.text));

/** A tool wrote all of it for other assistants. */
const isOnlyToolText = (document: MemoryDocument): boolean =>
  generatedIn(document).some(
    ({ start, end }) => !(document.source.slice(0, start) + document.source.slice(end)).trim(),
  );

/** Its author knows of the file that Claude gets. */
const pointsToClaudeFile = (text: string): boolean => namesOutsideHeadings(text, CLAUDE_MD);

const OPENING_CHARACTERS = 500;

const addressesAnother = (text: string): boolean => {
  const opening = text.slice(0, OPENING_CHARACTERS);
  return /\b(Codex|Copilot|Gemini|Cursor)\b/.test(opening) && !/claude/i.test(opening);
};

/** In a subfolder, such a file is often the prompt of an agent that the project builds. */
const givesRole = (text: string): boolean =>
  /^(#+ Role\b|You are )|^# .* Agent\s*$/m.test(text.slice(0, OPENING_CHARACTERS));

async function isForAnotherReader(input: ClaudeInput, agentsMd: Source, document: MemoryDocument): Promise<boolean> {
  const { disk, folder } = input.launch;
  const isPrompt = !disk.paths.contains(agentsMd.folder, folder) && givesRole(document.text);
  return isPrompt || isOnlyToolText(document) || liesAside(input, agentsMd);
}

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

/** Most AGENTS.md files in subfolders were made to load, so one without a CLAUDE file beside it was likely left out. */
function isLeftOut(input: ClaudeInput, agentsMd: Source): boolean {
  const { disk, folder } = input.launch;
  const loading = new Set(loadingFiles(input).map(({ source }) => source.folder));
  const others = input.instructions
    .map(({ source }) => source)
    .filter(({ path }) => disk.paths.name(path) === AGENTS_MD && path !== agentsMd.path)
    .filter((source) => !disk.paths.contains(source.folder, folder));
  const folders = [...new Set(others.map((source) => source.folder))];
  const served = folders.filter((it) => loading.has(it)).length;
  return !loading.has(agentsMd.folder) && served > 1 && 2 * served > folders.length;
}

export const agentsMdDisplaced: ClaudeCheck = {
  code: 'agents-md-displaced',
  grade: 'warning',
  summary: 'A CLAUDE file switches this AGENTS.md off.',
  help: "By default, Claude Code skips AGENTS.md where there is a CLAUDE.md or CLAUDE.local.md. Import it with `@AGENTS.md` to get both. It is only a hint where that looks deliberate: one names the other, CLAUDE.md says much the same or makes a whole guide with its rules, or it is a template, vendored, or another agent's prompt.",
  fixes: [
    { id: 'import-agents-md', safe: false, summary: 'Imports it.' },
    { id: 'import-all-agents-md', safe: false, summary: 'Imports each of them from a CLAUDE.md in its own folder.' },
  ],
  find: async (input) => {
    const { disk } = input.launch;
    const findings: Occurrence[] = [];
    for (const { source, cause } of displacedFiles(input)) {
      const document = (await disk.read(source.path, DOCUMENT)).value;
      if (cause?.kind !== 'displaced' || !document?.text || arrivesAnyway(input, source, document.text)) continue;
      const isNotForClaude = await isForAnotherReader(input, source, document);
      const mayBeMeant =
        isNotForClaude ||
        pointsToClaudeFile(document.text) ||
        addressesAnother(document.text) ||
        isPointedTo(input, source) ||
        isLookedFor(input, source) ||
        hasOwnGuide(input, source) ||
        hasCounterpart(input, source, document) ||
        isLeftOut(input, source);
      const displacer = disk.paths.relative(disk.paths.parent(source.path), cause.by);
      findings.push({
        ...firstLine(source.path, document.source),
        severity: mayBeMeant ? 'hint' : undefined,
        mayBeRight: isNotForClaude,
        message: `Claude Code does not read this file: ${displacer} switches it off, and does not import it.`,
        decision: { key: '', fixAll: (paths) => importAllFix(input, paths) },
        fixes: () => importFix(input, source),
      });
    }
    return findings;
  },
};
