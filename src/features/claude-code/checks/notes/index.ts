import type { Check } from '../../../../analysis/findings/finding';
import { indexCut } from './index-cut';
import { indexLinkBroken } from './index-link-broken';
import { noteNotIndexed } from './note-not-indexed';

export const NOTE_CHECKS: readonly Check[] = [indexCut, noteNotIndexed, indexLinkBroken];
