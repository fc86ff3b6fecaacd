// Deny rules for what a text bans. None bans more than its text.
import { type Ban, findBans } from '../../../analysis/cost/evidence/bans';
import { permissionLayers } from '../../../assistants/claude-code/filters/deny-rules';
import { stringsIn } from '../../../assistants/claude-code/settings/layers';
import { type Passage, passagesOf } from '../../../formats/passages';
import type { CostStep } from '../../../model/cost';
import type { AdvisedFile } from './advised-file';

export interface Denial {
  readonly passage: Passage;
  readonly rule: string;
}

async function ruleFor({ inventory: { launch } }: AdvisedFile, { kind, target }: Ban): Promise<string | undefined> {
  if (kind === 'command') return `Bash(${target} *)`;
  if (kind === 'bare-command') return `Bash(${target})`;
  const path = target.replace(/^\.\/|\/$/g, '');
  const found = await launch.disk.locate(launch.disk.paths.resolve(launch.folder, path));
  const tool = kind === 'read' ? 'Read' : 'Edit';
  if (found.kind === 'file') return `${tool}(/${path})`;
  // "Never edit `migrations/`" leaves new files allowed, which a rule for the folder would not.
  return found.kind === 'folder' && kind === 'touch' ? `Edit(/${path}/**)` : undefined;
}

/** `Bash(x:*)` is the older way to write `Bash(x *)`. */
const stemOf = (rule: string): string => rule.replace(/[ :]?\*?\)$/, '').replace('(./', '(/');

/** Settings hold for the whole project and everyone in it, so only a text that does too gives a rule. */
export async function findDenials(advised: AdvisedFile): Promise<Denial[]> {
  const { source, document, when } = advised.file;
  const { launch } = advised.inventory;
  if (when !== 'launch' || source.scope !== 'project' || source.folder !== launch.folder) return [];
  const present = permissionLayers(launch).flatMap((layer) =>
    ['deny', 'ask', 'allow'].flatMap((list) => stringsIn(layer, 'permissions', list)),
  );
  const decided = new Set(present.map(({ text }) => stemOf(text)));
  const denials: Denial[] = [];
  for (const ban of await findBans(document.source, passagesOf(document) ?? [])) {
    const rule = await ruleFor(advised, ban);
    if (rule && !decided.has(stemOf(rule))) denials.push({ passage: ban.passage, rule });
  }
  return denials;
}

export function denyStep(denials: readonly Denial[]): CostStep | undefined {
  if (!denials.length) return undefined;
  const lines = denials.map(({ passage }) => passage.line).join(', ');
  return {
    kind: 'deny',
    saving: 0,
    evidence: `It bans this without a condition, on ${denials.length === 1 ? 'line' : 'lines'} ${lines}.`,
    loses: 'Nobody: the text stays.',
    denyRules: denials.map(({ rule }) => rule),
  };
}
