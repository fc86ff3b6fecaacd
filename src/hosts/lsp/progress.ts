// Shows slow work in the editor.
import type { Connection } from 'vscode-languageserver';
import { count } from '../../base/display';
import type { WithProgress } from '../../service/context';
import type { ScanListener } from '../../service/scans';
import { type ExtensionOptions, METHODS } from './protocol';

const PROGRESS_EVERY_MILLISECONDS = 400;

interface BusyWorkspace {
  readonly connection: Connection;
  readonly extension: ExtensionOptions | undefined;
  ask(question: 'project/cancelScans', params: object): Promise<unknown>;
  inBackground(work: Promise<unknown>): void;
}

function ifSlow(workspace: BusyWorkspace, done: Promise<unknown>, show: () => Promise<void>): void {
  const timer = setTimeout(() => workspace.inBackground(show()), PROGRESS_EVERY_MILLISECONDS);
  void Promise.allSettled([done]).then(() => clearTimeout(timer));
}

async function showUntil(
  { connection }: BusyWorkspace,
  done: Promise<unknown>,
  message: () => string,
  cancel?: () => void,
): Promise<void> {
  const progress = await connection.window.createWorkDoneProgress();
  progress.begin('Memory Stack', undefined, message(), !!cancel);
  if (cancel) progress.token.onCancellationRequested(cancel);
  const timer = setInterval(() => progress.report(message()), PROGRESS_EVERY_MILLISECONDS);
  await Promise.allSettled([done]);
  clearInterval(timer);
  progress.done();
}

export function workProgress(workspace: BusyWorkspace): WithProgress {
  return (text, work) => {
    let latest = text;
    const done = work((next) => (latest = next));
    ifSlow(workspace, done, () => showUntil(workspace, done, () => latest));
    return done;
  };
}

/** A scan can be cancelled. */
export function scanProgress(workspace: BusyWorkspace): ScanListener {
  const tellExtension = async (isScanning: boolean): Promise<void> => {
    if (workspace.extension) await workspace.connection.sendNotification(METHODS.scanning, { isScanning });
  };
  const cancel = (): void => workspace.inBackground(workspace.ask('project/cancelScans', {}));
  return (done) => {
    let scanned = 0;
    ifSlow(workspace, done, async () => {
      await tellExtension(true);
      await showUntil(workspace, done, () => `Scanning, ${count(scanned, 'file')} so far…`, cancel);
      await tellExtension(false);
    });
    return (files) => (scanned = files);
  };
}
