import type { FileSystem, FileText } from './file-system';

/** Valid UTF-8, whose bytes follow from its text. Few readers ask for them. */
class ValidText implements FileText {
  private encoded?: Uint8Array;

  constructor(readonly source: string) {}

  get bytes(): Uint8Array {
    return (this.encoded ??= new TextEncoder().encode(this.source));
  }
}

export async function readSaved(fileSystem: FileSystem, file: string): Promise<FileText | undefined> {
  const source = await fileSystem.readText?.(file);
  if (source !== undefined && !source.includes('\uFFFD')) return new ValidText(source);
  const bytes = await fileSystem.read(file);
  return bytes && { source: new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), bytes };
}
