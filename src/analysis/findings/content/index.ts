import type { Check } from '../finding';
import { fileTooLong } from './file-too-long';
import { hiddenCharacters } from './hidden-characters';

export const CONTENT_CHECKS: readonly Check[] = [fileTooLong, hiddenCharacters];
