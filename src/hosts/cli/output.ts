import { Refusal } from '../../base/refusal';

/** Resolves once all of `text` is written, so that the process can exit. */
export async function writeOutput(text: string): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    process.stdout.on('error', resolve).write(text, resolve);
  });
  // A reader such as `head` may close the pipe early.
  if (error && error.code !== 'EPIPE') throw new Refusal(`The output could not be written: ${error.message}`);
}
