import type { FileSystem, FileText } from './file-system';

export async function readSaved(fileSystem: FileSystem, file: string): Promise<FileText | undefined> {
  const bytes = await fileSystem.read(file);
  return bytes && { source: new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), bytes };
}
