import type { Cause } from '../../../assistants/claude-code/entries';
import type { Instruction } from '../../../assistants/claude-code/inventory';
import { writeImport } from '../../../formats/mentions';
import type { Disk } from '../../../workspace/disk';
import { TEXT } from '../../../workspace/text-reader';
import { contentOf } from '../../edits/file-changes';
import { type Check, firstLine, type Fix, fix, type Occurrence } from '../finding';

type Problem = Pick<Occurrence, 'message' | 'fixes'> & Partial<Pick<Occurrence, 'severity'>>;

const MESSAGES: Partial<Record<Cause['kind'], string>> = {
  'too-large': 'Claude Code skips this file: it is over 4 MiB.',
  'dangling-link': 'Claude Code loads nothing here: this link leads to no file.',
  'link-loop': 'Claude Code loads nothing here: this link leads to itself.',
  'file-type': 'Claude Code skips this rule: it links to a file type that does not import.',
  'needs-approval':
    'This links outside the launch folder. Claude Code loads it only after approval, and never if it has paths.',
  'outside-on-read': 'Claude Code never loads a rule on read that is linked from outside the launch folder.',
};

async function renameFix(disk: Disk, path: string, rightPath: string): Promise<Fix[]> {
  const isLink = (await disk.list(disk.paths.parent(path)))?.some(
    ({ name, kind }) => kind === 'link' && name === disk.paths.name(path),
  );
  if (isLink || (await disk.exists(rightPath))) return [];
  const content = await contentOf(disk, path);
  return [
    {
      id: 'rename',
      title: `Rename to ${disk.paths.relative(disk.paths.parent(path), rightPath)}`,
      changes: [
        { path: rightPath, after: content },
        { path, before: content },
      ],
    },
  ];
}

async function reencodeFix(disk: Disk, path: string): Promise<Fix[]> {
  const before = (await disk.read(path, TEXT)).value?.bytes;
  return before
    ? [
        {
          id: 'save-as-utf-8',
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
      fix('import-link-target', 'Import the file instead', path, document.source, [
        { start: 0, end: document.source.length, text: `${writeImport(document.source)}\n` },
      ]),
  };
}

export const fileNeverLoads: Check = {
  code: 'file-never-loads',
  grade: 'warning',
  summary: 'Claude Code never loads this file as it is.',
  help: 'The name is wrong (`Claude.md`, `.claude/CLAUDE.local.md`, `.mdc` in a rules folder), the file is over 4 MiB or in UTF-16, it is a rule linked from outside the launch folder, a broken link, or a link that git checked out as one line of text. Fixes rename it, save it as UTF-8, or turn the line into an import. A `claude.md` in a `docs` folder is only a hint.',
  fixes: [
    { id: 'rename', safe: false, summary: 'Renames the file.' },
    { id: 'save-as-utf-8', safe: true, summary: 'Saves it as UTF-8.' },
    { id: 'import-link-target', safe: false, summary: 'Turns a link that is text into an import.' },
  ],
  find: async ({ launch, instructions }) => {
    const findings: Occurrence[] = [];
    for (const instruction of instructions) {
      const problem = await problemOf(launch.disk, instruction);
      if (problem)
        findings.push({
          ...firstLine(instruction.source.path, instruction.document?.source),

          ...problem,
        });
    }
    return findings;
  },
};
