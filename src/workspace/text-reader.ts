import { MAX_FILE_BYTES } from '../base/limits';
import type { Reader } from './disk';
import type { FileText } from './file-system';

export const TEXT: Reader<FileText> = { maxBytes: MAX_FILE_BYTES, parse: (file) => file };
