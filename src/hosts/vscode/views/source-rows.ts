import { canExclude } from '../../../assistants/claude-code/describe';
import type { Cause, Source } from '../../../assistants/claude-code/entries';

const KIND_ICONS: Readonly<Record<Source['kind'], string>> = {
  'claude-md': 'book',
  'agents-md': 'book',
  rule: 'law',
  import: 'mention',
  index: 'sparkle',
  setting: 'settings-gear',
};

/** Causes that are how things are meant to work; the others deserve a look. */
const ROUTINE: readonly Cause['kind'][] = [
  'no-match',
  'awaits-read',
  'taken-back',
  'being-read',
  'file-outside',
  'compacted',
  'agent-skips',
  'duplicate',
  'blank',
  'excluded',
  'denied',
  'read-denied',
  'switched-off',
  'main-checkout',
  'worktree-folder',
];

export function iconOf(source: Source, cause?: Cause): { icon: string; tone?: 'muted' | 'warning' } {
  if (!cause) return { icon: KIND_ICONS[source.kind] };
  if (cause.kind === 'undetermined') return { icon: 'question', tone: 'warning' };
  return ROUTINE.includes(cause.kind) ? { icon: 'circle-slash', tone: 'muted' } : { icon: 'warning', tone: 'warning' };
}

export function tagsOf(source: Source, cause: Cause | undefined, hasText: boolean): string[] {
  return [
    ...(cause?.kind === 'excluded' ? ['isExcluded'] : hasText && canExclude(source) ? ['canExclude'] : []),
    ...(hasText && source.scope !== 'managed' && (source.kind === 'claude-md' || source.kind === 'agents-md')
      ? ['canExtract']
      : []),
  ];
}
