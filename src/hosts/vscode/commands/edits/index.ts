export * from './auto-memory';
export { extractToRule, extractToSkill } from './extract';
export * from './instructions';
export * from './notes';
export { promote } from './promote';
export { reorganiseFile } from './reorganise';
export { reviewNotes } from './review-notes';
