import { editOf } from '../../../analysis/edits/file-changes';
import { firstLine, type Fix, type Occurrence, where } from '../../../analysis/findings/finding';
import { type CodexLaunch, loadDefinitions } from '../../../assistants/codex/launch';
import type { Definition } from '../../../assistants/codex/listings/definition';
import { offsetOf } from '../../../assistants/codex/listings/describe';
import { Wording } from '../../../assistants/codex/wording';
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import { capitalized } from '../../../base/display';
import { BOM, lineAround } from '../../../base/text';
import { type CodexCheck, findLikelyLaunches } from './check';

function bomFix({ kind, path, file }: Definition): Fix[] {
  if (kind !== 'skill' || !file?.source.startsWith(`${BOM}---`)) return [];
  const changes = [editOf(path, file.source, [{ start: 0, end: BOM.length, text: '' }])];
  return [{ id: 'remove-bom', title: 'Remove the byte order mark', changes, intent: { loads: [{ path }] } }];
}

function occurrenceOf(launch: CodexLaunch, definition: Definition): Occurrence[] {
  const { kind, name, path, file, declaredBy, cause } = definition;
  if (cause?.kind !== 'invalid-definition' && cause?.kind !== 'list-full') return [];
  const { sentence } = new Wording(launch).cause(cause, kind);
  const text = declaredBy?.layer.toml ?? file;
  const offset = offsetOf(definition);
  const place = text && offset ? where(path, text, lineAround(text.source, offset)) : firstLine(path, text?.source);
  // The marked line may hold a key, so it is not what the finding is known by.
  const found = { ...place, about: declaredBy ? name : '' };
  if (cause.kind === 'list-full') {
    return [{ ...found, message: `Codex is not told of this skill: ${sentence}.`, decision: { key: cause.kind } }];
  }
  return [{ ...found, message: `${capitalized(sentence)}.`, fixes: () => bomFix(definition) }];
}

export const definitionDropped: CodexCheck = {
  code: 'codex-definition-dropped',
  grade: 'warning',
  summary: 'Codex drops a skill or a subagent.',
  help: "A `SKILL.md` must start with valid front matter that has a `description`. A subagent needs `name`, `description` and `developer_instructions`, and no unknown key. Skills past [the list's budget](codex.md#skills) are dropped too.",
  fixes: [{ id: 'remove-bom', safe: false, summary: "Removes the byte order mark before a skill's front matter." }],
  async find(input) {
    const found = await flatMapAsync(await findLikelyLaunches(input), async (launch) => {
      await input.pacer.pause();
      return (await loadDefinitions(launch)).flatMap((it) => occurrenceOf(launch, it));
    });
    return uniqueBy(found, ({ path, about }) => `${path} ${about}`);
  },
};
