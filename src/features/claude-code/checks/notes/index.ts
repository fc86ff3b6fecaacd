import type { ClaudeCheck } from '../check';
import { indexCut } from './index-cut';
import { indexLinkBroken } from './index-link-broken';
import { noteNotIndexed } from './note-not-indexed';

export const NOTE_CHECKS: readonly ClaudeCheck[] = [indexCut, noteNotIndexed, indexLinkBroken];
