import { writeSync } from 'node:fs';
import { Refusal } from '../../base/refusal';

const STANDARD_OUTPUT = 1;

const throughStream = (bytes: Uint8Array): Promise<void> =>
  new Promise((resolve, reject) => {
    process.stdout.once('error', reject).write(bytes, (error) => {
      if (error) return reject(error);
      process.stdout.off('error', reject);
      resolve();
    });
  });

/** Setting up `process.stdout` adds 3 to 5% to a cold `explain`, so it is used only when a pipe is full. */
async function write(bytes: Uint8Array): Promise<void> {
  // Only the stream can write other scripts to a Windows console.
  if (process.platform === 'win32') return throughStream(bytes);
  let written = 0;
  try {
    while (written < bytes.length) written += writeSync(STANDARD_OUTPUT, bytes, written);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    await throughStream(bytes.subarray(written));
  }
}

/** Returns whether anyone is still reading. */
export async function writeOutput(text: string): Promise<boolean> {
  try {
    await write(Buffer.from(text));
    return true;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A reader such as `head` may close the pipe early.
    if (code === 'EPIPE') return false;
    throw new Refusal(`The output could not be written: ${message}`);
  }
}
