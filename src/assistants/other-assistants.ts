/** Where assistants keep instructions whose loading we do not model. A folder's name ends in a slash. */
export const OTHER_INSTRUCTION_PLACES: readonly string[] = [
  '.agents/skills/',
  '.cursor/commands/',
  '.cursor/rules/',
  '.cursor/skills/',
  '.cursorrules',
  '.github/agents/',
  '.github/copilot-instructions.md',
  '.github/instructions/',
  '.github/prompts/',
  '.github/skills/',
  'GEMINI.md',
];
