import { filesOfInstruction } from '../../../analysis/matching-files';
import { rootOf } from '../../../assistants/claude-code/entries';
import type { Instruction } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { patternList } from '../../../assistants/claude-code/wording';
import { groupBy } from '../../../base/collections';
import { count, figure, tokens } from '../../../base/display';
import { countLines } from '../../../base/text';
import type { Finding } from '../../../model/finding';
import { totalTokens } from '../../../model/stack';
import { SCOPES } from '../../../model/stack-words';
import { openAt } from '../ranges';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { launchTree } from './launch-tree';
import type { Content, Row, RowTree } from './row-tree';
import { iconOf, tagsOf } from './source-rows';

const GROUPS = [
  { key: 'launch', label: 'At every launch', icon: 'rocket' },
  { key: 'folder', label: 'With their folder', icon: 'folder-opened' },
  { key: 'pattern', label: 'With matching files', icon: 'filter' },
  { key: 'undetermined', label: 'Could not be determined', icon: 'question' },
  { key: 'never', label: 'Never', icon: 'eye-closed' },
] as const;
const SEVERITY_ICONS = { error: 'error', warning: 'warning', information: 'info', hint: 'lightbulb' } as const;
const MOST_FILE_ROWS = 500;

async function appliesToRow(
  { session, projects }: Services,
  launch: ClaudeLaunch,
  instruction: Instruction,
): Promise<Row[]> {
  if (instruction.when === 'never') return [];
  if (instruction.when === 'launch') return [{ label: 'Applies to every file', icon: 'files' }];
  const search = await projects.search(launch, true);
  if (!search) return [];
  const { files, certain } = await filesOfInstruction(search, instruction);
  const children = files.slice(0, MOST_FILE_ROWS).map((file): Row => {
    const path = launch.disk.paths.resolve(instruction.source.folder, file);
    return { label: wordingOf(launch).path(path), icon: 'file', command: openAt(session.uriOf(launch, path)) };
  });
  const more = files.length > MOST_FILE_ROWS ? [{ label: `and ${figure(files.length - MOST_FILE_ROWS)} more` }] : [];
  return [
    {
      key: 'applies',
      label: `Applies to ${certain ? '' : 'at least '}${count(files.length, 'file')}`,
      icon: 'files',
      children: [...children, ...more],
    },
  ];
}

function instructionRow(
  services: Services,
  launch: ClaudeLaunch,
  instruction: Instruction,
  findings: readonly Finding[],
): Row {
  const { source, when, cause, document } = instruction;
  const wording = wordingOf(launch);
  const uri = services.session.uriOf(launch, source.path);
  const trigger = cause
    ? wording.cause({ source, cause })
    : when === 'pattern'
      ? patternList(document?.patterns ?? [])
      : when === 'folder'
        ? `under ${wording.path(rootOf(source).folder)}/`
        : SCOPES[source.scope];
  const size = document ? [`${count(countLines(document.text), 'line')}, ${tokens(instruction.tokens)}`] : [];
  const findingRows = findings.map(({ message, code, severity, start }): Row => ({
    label: message,
    description: code,
    icon: SEVERITY_ICONS[severity],
    command: openAt(uri, start.line + 1),
  }));
  return {
    key: source.path,
    label: wording.name(source),
    description: [...(findings.length ? [count(findings.length, 'finding')] : []), trigger, ...size].join(' · '),
    ...iconOf(source, cause),
    ...(findings.some(({ severity }) => severity === 'warning' || severity === 'error') && { tone: 'warning' }),
    command: document || (!source.import && source.kind !== 'index' && when === 'never') ? openAt(uri) : undefined,
    tags: tagsOf(source, cause, !!document),
    subject: { source },
    children:
      when === 'never'
        ? findingRows
        : async () => [...findingRows, ...(await appliesToRow(services, launch, instruction))],
  };
}

async function content(services: Services, launch: ClaudeLaunch): Promise<Content> {
  const { projects, diagnostics } = services;
  const project = await projects.scanOf(launch).get(false);
  const { instructions } = await projects.inventory(launch);
  const findings = groupBy(diagnostics.findings, ({ path }) => path);
  const groups = groupBy(instructions, ({ when, cause }) => (cause?.kind === 'undetermined' ? 'undetermined' : when));
  const rows = GROUPS.flatMap((heading): Row[] => {
    const group = groups.get(heading.key) ?? [];
    const children = group.map((instruction) =>
      instructionRow(services, launch, instruction, findings.get(instruction.source.path) ?? []),
    );
    const description = `${count(group.length, 'file')}${group[0]?.when === 'never' ? '' : `, ${tokens(totalTokens(group))}`}`;
    return group.length ? [{ ...heading, description, children, expanded: true }] : [];
  });
  const message = !project
    ? 'The scan was cancelled, so files in subfolders may be missing. Check Project scans again.'
    : project.complete
      ? undefined
      : 'The project is past the scan limit, so files in subfolders may be missing.';
  return { rows, message };
}

export const instructionsView = (services: Services): RowTree =>
  launchTree('memoryStack.instructions', services.session, (launch) => content(services, launch), [
    services.diagnostics.onDidChange,
  ]);
