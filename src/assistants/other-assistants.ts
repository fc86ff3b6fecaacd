// The instructions that are proofread whichever assistant is checked for. A folder's name ends in a slash.
import type { AssistantFiles } from '../workspace/assistant-files';

/** The memory files and rules of each such assistant: Gemini, those whose layout asks for it, and Cursor. */
export const otherMemoryPlaces = ({ layouts }: AssistantFiles): (readonly string[])[] => [
  ['GEMINI.md'],
  ...layouts.flatMap(({ proofread }) => (proofread ? [proofread] : [])),
  ['.cursorrules', '.cursor/rules/'],
];

/** The skills that several assistants read. */
export const SHARED_SKILLS = '.agents/skills/';

export const otherInstructionPlaces = (files: AssistantFiles): string[] => [
  SHARED_SKILLS,
  '.agent/skills/',
  '.agents/rules/',
  '.codex/agents/',
  '.cursor/agents/',
  '.cursor/commands/',
  '.cursor/skills/',
  '.gemini/commands/',
  '.gemini/skills/',
  '.github/agents/',
  '.github/prompts/',
  '.github/skills/',
  '.windsurf/rules/',
  ...otherMemoryPlaces(files).flat(),
];
