import { MAX_FILE_BYTES } from '../model/claude-code';
import type { FileText, MemoryDocument } from '../model/document';
import { parseDocument } from '../parse/document';
import type { Reader } from './disk';

export const DOCUMENT: Reader<MemoryDocument> = { maxBytes: MAX_FILE_BYTES, parse: parseDocument };

export const TEXT: Reader<FileText> = { maxBytes: MAX_FILE_BYTES, parse: (file) => file };
