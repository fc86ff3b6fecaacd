import type { Cause } from '../../../assistants/claude-code/entries';
import type { Instruction } from '../../../assistants/claude-code/inventory';
import { writeImport } from '../../../formats/mentions';
import type { Plan } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { TEXT } from '../../../workspace/text-reader';
import { contentOf } from '../../edits/file-changes';
import { type Check, type Finding, firstLine, fix } from '../finding';

type Problem = Pick<Finding, 'message' | 'fixes'> & Partial<Pick<Finding, 'severity'>>;

const MESSAGES: Partial<Record<Cause['kind'], string>> = {
  'too-large': 'Claude Code skips this file: it is over 4 MiB.',
  'dangling-link': 'Claude Code loads nothing here: this link leads to no file.',
  'link-loop': 'Claude Code loads nothing here: this link leads to itself.',
  'file-type': 'Claude Code skips this rule: it links to a file type that does not import.',
  'needs-approval':
    'This links outside the launch folder. Claude Code loads it only after approval, and never if it has paths.',
  'outside-on-read': 'Claude Code never loads a rule on read that is linked from outside the launch folder.',
};

async function renameFix(disk: Disk, path: string, rightPath: string): Promise<Plan[]> {
  const isLink = (await disk.list(disk.paths.parent(path)))?.some(
    ({ name, kind }) => kind === 'link' && name === disk.paths.name(path),
  );
  if (isLink || (await disk.exists(rightPath))) return [];
  const content = await contentOf(disk, path);
  return [
    {
      title: `Rename to ${disk.paths.relative(disk.paths.parent(path), rightPath)}`,
      changes: [
        { path: rightPath, after: content },
        { path, before: content },
      ],
    },
  ];
}

async function reencodeFix(disk: Disk, path: string): Promise<Plan[]> {
  const before = (await disk.read(path, TEXT)).value?.bytes;
  return before
    ? [
        {
          title: 'Save as UTF-8',
          changes: [
            { path, before, after: new TextDecoder(before[0] === 0xff ? 'utf-16le' : 'utf-16be').decode(before) },
          ],
        },
      ]
    : [];
}

async function problemOf(
  disk: Disk,
  { source: { path, kind, import: imported }, cause, document }: Instruction,
): Promise<Problem | undefined> {
  if (document?.encoding === 'utf-16') {
    return {
      message: 'Claude Code reads this UTF-16 file as UTF-8, so Claude gets garbled text, and no paths or imports.',
      fixes: () => reencodeFix(disk, path),
    };
  }
  if (imported || kind === 'setting') return undefined;
  if (cause?.kind === 'wrong-name') {
    const rightName = disk.paths.relative(disk.paths.parent(path), cause.rightPath);
    // A claude.md among documents is more likely a page about Claude.
    const severity = /\/docs?\/(.*\/)?claude\.md$/.test(disk.paths.withSlashes(path)) ? 'hint' : 'warning';
    return {
      severity,
      message: `Claude Code does not look for this name here. It would load ${rightName}.`,
      fixes: () => renameFix(disk, path, cause.rightPath),
    };
  }
  const message = cause && MESSAGES[cause.kind];
  if (message) return { message };
  // Git writes a link as its target, with no line break, where it cannot make links.
  if (!document || !/^[^\s@]{1,300}$/.test(document.source)) return undefined;
  const target = await disk.locate(disk.paths.resolve(disk.paths.parent(path), document.source));
  if (target.kind !== 'file' || disk.paths.same(target.realPath, path)) return undefined;
  return {
    message: `This looks like a link that was checked out as text: Claude gets the words "${document.source}", not that file.`,
    fixes: () =>
      fix('Import the file instead', path, document.source, [
        { start: 0, end: document.source.length, text: `${writeImport(document.source)}\n` },
      ]),
  };
}

export const fileNeverLoads: Check = async ({ launch, instructions }) => {
  const findings: Finding[] = [];
  for (const instruction of instructions) {
    const problem = await problemOf(launch.disk, instruction);
    if (problem)
      findings.push({
        ...firstLine(instruction.source.path, instruction.document?.source),
        code: 'file-never-loads',
        severity: 'warning',
        ...problem,
      });
  }
  return findings;
};
