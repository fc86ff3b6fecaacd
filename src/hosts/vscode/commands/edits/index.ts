import type { Commands } from '../register';

/** These write only where a file is missing, so they run in Restricted Mode too. */
export const OPENING_COMMANDS: Commands = {};

export const EDIT_COMMANDS: Commands = {};
