import { firstLine, type Fix, fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { Candidate } from '../../../../assistants/claude-code/listings/definition';
import { lineAround } from '../../../../base/text';
import type { FrontMatter, MemoryDocument } from '../../../../formats/memory-document';
import { kindNoun } from '../../../../model/stack-words';
import type { ClaudeCheck } from '../check';
import { ownDefinitions } from './definitions';

/** What stands before an opening `---` that is followed by a key. */
const LATE_OPENING = /^(\uFEFF?)(\s*)---[ \t]*\r?\n[\w-]+:/;

const GUARDS = ['paths', 'disable-model-invocation', 'allowed-tools'];

function consequence(item: Candidate, yaml: string): string {
  if (item.kind === 'agent') return 'this subagent is not listed';
  if (item.kind === 'output-style') return 'none of it counts';
  const lost = GUARDS.filter((key) => yaml.includes(`\n${key}:`));
  return `this ${kindNoun(item.kind)} is described by its first line${lost.length ? `, and loses its ${lost.join(' and ')}` : ''}`;
}

function invalidYaml(item: Candidate, document: MemoryDocument, { span, error }: FrontMatter): Occurrence {
  const { path } = item;
  const { source } = document;
  return {
    ...where(path, document, lineAround(source, Math.min(error?.start ?? span.start, span.end - 1))),
    message: `The front matter is not valid YAML, so ${consequence(item, source.slice(0, span.end))}.`,
    async fixes() {
      const edits = await (await import('../../edits/field-repair')).repairFields(source, span);
      return edits ? fix('quote', 'Quote what YAML cannot read', path, source, edits, { mayChange: [path] }) : [];
    },
  };
}

function unseenFrontMatter(item: Candidate, { source }: MemoryDocument): Occurrence[] {
  const [opening, bom = '', space = ''] = LATE_OPENING.exec(source) ?? [];
  if (!opening) return [];
  const { path } = item;
  const mistake = space
    ? 'Front matter counts only at the very start of the file'
    : 'The front matter is not closed with ---';
  const edits = [{ start: bom.length, end: bom.length + space.length, text: '' }];
  const intent = { mayChange: [path], drops: [{ path }] };
  const fixes = (): Fix[] => fix('move-to-start', 'Start the file with it', path, source, edits, intent);
  const message = `${mistake}, so ${consequence(item, '')}.`;
  return [{ ...firstLine(path, source), message, fixes: space ? fixes : undefined }];
}

export const skillFrontMatterInvalid: ClaudeCheck = {
  code: 'skill-front-matter-invalid',
  grade: 'warning',
  summary: 'Claude Code ignores the front matter of this skill, command, subagent or output style.',
  help: 'The YAML is invalid, or the block is not at the top or not closed. A skill or command is then described by its first line, and loses `paths` and `disable-model-invocation`. A subagent is not listed at all.',
  fixes: [
    { id: 'quote', safe: false, summary: 'Quotes the text or the list item, and keeps every word of it.' },
    { id: 'move-to-start', safe: true, summary: 'Removes the white space before the block.' },
  ],
  async find(input) {
    return (await ownDefinitions(input)).flatMap((item) => {
      const { document, cause } = item;
      if (!document || cause?.kind === 'duplicate' || cause?.kind === 'wrong-name') return [];
      const { frontMatter } = document;
      if (!frontMatter) return unseenFrontMatter(item, document);
      return frontMatter.status === 'invalid' ? invalidYaml(item, document, frontMatter) : [];
    });
  },
};

export const hasUnseenFrontMatter = ({ frontMatter, source }: MemoryDocument): boolean =>
  !frontMatter && LATE_OPENING.test(source);
