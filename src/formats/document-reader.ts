import { MAX_FILE_BYTES } from '../base/limits';
import type { Reader } from '../workspace/disk';
import { parseDocument, withheldDocument } from './document';
import type { MemoryDocument } from './memory-document';

export const DOCUMENT: Reader<MemoryDocument> = {
  maxBytes: MAX_FILE_BYTES,
  parse: parseDocument,
  parseCredentials: withheldDocument,
};
