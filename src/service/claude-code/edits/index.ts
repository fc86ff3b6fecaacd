// The questions that the editing commands ask. Those that give a plan are asked after the last prompt.
export type { Excerpt, ExcerptParams } from './find';
export * from './instructions';
export * from './memory-files';
export * from './notes';
export * from '../../renames';
export * from './reorganise';
export * from './review';
export * from './rules';
export * from './skills';
