import type { Check } from '../finding';
import { fileTooLong } from '../../../features/claude-code/checks/content/file-too-long';
import { hiddenCharacters } from './hidden-characters';

export const CONTENT_CHECKS: readonly Check[] = [fileTooLong, hiddenCharacters];
