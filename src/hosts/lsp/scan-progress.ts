import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { count } from '../../base/display';
import type { ScanListener } from '../../service/scans';
import { type ExtensionOptions, METHODS } from './protocol';

const PROGRESS_AFTER_MILLISECONDS = 400;
const FILES_BETWEEN_REPORTS = 2000;

interface ScanningWorkspace {
  readonly connection: Connection;
  readonly extension: ExtensionOptions | undefined;
  ask(question: 'project/cancelScans', params: object): Promise<unknown>;
  inBackground(work: Promise<unknown>): void;
}

/** Shows a slow scan in the editor, with a way to cancel it. */
export function scanProgress(workspace: ScanningWorkspace): ScanListener {
  const { connection } = workspace;
  const tellExtension = async (isScanning: boolean): Promise<void> => {
    if (workspace.extension) await connection.sendNotification(METHODS.scanning, { isScanning });
  };
  return (done) => {
    let progress: WorkDoneProgressServerReporter | undefined;
    let reported = 0;
    const show = async (): Promise<void> => {
      await tellExtension(true);
      progress = await connection.window.createWorkDoneProgress();
      progress.begin('Memory Stack: scanning', undefined, undefined, true);
      progress.token.onCancellationRequested(() => workspace.inBackground(workspace.ask('project/cancelScans', {})));
      await Promise.allSettled([done]);
      progress.done();
      await tellExtension(false);
    };
    const timer = setTimeout(() => workspace.inBackground(show()), PROGRESS_AFTER_MILLISECONDS);
    void Promise.allSettled([done]).then(() => clearTimeout(timer));
    return (files) => {
      if (files - reported < FILES_BETWEEN_REPORTS) return;
      reported = files;
      progress?.report(count(files, 'file'));
    };
  };
}
