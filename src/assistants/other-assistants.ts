// Where assistants keep instructions whose loading we do not model. A folder's name ends in a slash.

/** The memory files and rules of Gemini, of Copilot and of Cursor. */
export const OTHER_MEMORY_PLACES: readonly (readonly string[])[] = [
  ['GEMINI.md'],
  ['.github/copilot-instructions.md', '.github/instructions/'],
  ['.cursorrules', '.cursor/rules/'],
];

/** The skills that several assistants read. */
export const SHARED_SKILLS = '.agents/skills/';

export const OTHER_INSTRUCTION_PLACES: readonly string[] = [
  SHARED_SKILLS,
  '.cursor/commands/',
  '.cursor/skills/',
  '.github/agents/',
  '.github/prompts/',
  '.github/skills/',
  ...OTHER_MEMORY_PLACES.flat(),
];
