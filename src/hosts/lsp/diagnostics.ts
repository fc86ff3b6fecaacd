import { join } from 'node:path';
import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { groupBy, uniqueBy } from '../../base/collections';
import { Debouncer } from '../../base/debouncer';
import { printable } from '../../base/display';
import { asRefusal, ignoreRefusal, Refusal } from '../../base/refusal';
import { byCodeUnit } from '../../base/text';
import { type Finding, helpLink } from '../../model/finding';
import type { FixesParams } from '../../service/findings';
import { pathOf, toRange, uriOf } from './convert';
import { SOURCE } from './protocol';
import type { Workspace } from './workspace';

const QUIET_MILLISECONDS = 150;
const LONGEST_WAIT_MILLISECONDS = 1000;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** A published finding, with all that it takes to ask for its fixes. */
export interface Published extends FixesParams {
  readonly uri: string;
}

export const toDiagnostic = (finding: Omit<Finding, 'id' | 'path'>): Diagnostic => ({
  range: toRange(finding),
  message: printable(finding.message),
  severity: SEVERITIES[finding.severity],
  source: SOURCE,
  code: finding.code,
  codeDescription: { href: new URL(helpLink(finding.code), uriOf(join(__dirname, '../'))).href },
});

const TOP = { line: 0, column: 0 };

/** Without it, a folder that could not be checked would look clean. */
function refusalDiagnostic(refusal: Refusal): Diagnostic {
  const message = `This folder was not checked. ${refusal.message}`;
  return toDiagnostic({ code: 'undetermined', severity: 'warning', message, start: TOP, end: TOP });
}

/** The editor moves a mark along with its text. Sent again from an older text, it would jump back. */
function staysInPlace({ start, end }: Finding, before: string, now: string): boolean {
  const linesIn = (text: string): string[] => text.split('\n', end.line + 1).slice(start.line);
  return linesIn(before).join('\n') === linesIn(now).join('\n');
}

const byPlace = ({ finding: a }: Published, { finding: b }: Published): number =>
  a.start.line - b.start.line || a.start.column - b.start.column || byCodeUnit(a.code, b.code);

/** Publishes findings. It checks without a scan until a memory file is opened or the user asks. */
export class Diagnostics {
  published: readonly Published[] = [];
  private readonly scanned = new Set<string>();
  /** Why the last check left launch folders out, by their URIs. */
  private refusals = new Map<string, Refusal>();
  private sent = new Map<string, string>();
  /** The text of each open document when the last published check began. */
  private checkedTexts = new Map<string, string>();
  private running: AbortController | undefined;
  private latest: Promise<void> = Promise.resolve();
  private readonly waiting = new Debouncer(
    () => this.workspace.inBackground(this.check()),
    QUIET_MILLISECONDS,
    LONGEST_WAIT_MILLISECONDS,
  );

  constructor(private readonly workspace: Workspace) {
    workspace.onChange(() => this.waiting.schedule());
    workspace.documents.open.onDidOpen(({ document }) => workspace.inBackground(this.notice(document.uri)));
    workspace.documents.open.onDidClose(() => this.waiting.schedule());
  }

  /** With the scan, from now on. Gives the count of findings. */
  async checkFully(): Promise<number> {
    for (const folder of this.launchFolders()) this.scanned.add(folder);
    await this.check();
    const [refusal] = this.refusals.values();
    if (refusal) throw refusal;
    return this.published.length;
  }

  /** Resolves once the newest check has been published. */
  private async check(): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    this.latest = this.publish(signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    let awaited: Promise<void> | undefined;
    while (awaited !== this.latest) {
      awaited = this.latest;
      await awaited;
    }
  }

  private launchFolders(): string[] {
    const { folders, documents } = this.workspace;
    const all = folders.all();
    return [...new Set(all.length ? all : documents.files.map((file) => folders.for(file)))];
  }

  private async notice(uri: string): Promise<void> {
    const file = pathOf(uri);
    if (!file) return;
    const launchFolder = this.workspace.folders.for(file);
    const mayStartScan =
      /\.mdc?$/i.test(file) && !this.scanned.has(launchFolder) && this.workspace.folders.all().length > 0;
    if (mayStartScan && (await this.workspace.ask('language/isInstruction', { launchFolder, file })))
      this.scanned.add(launchFolder);
    this.waiting.schedule();
  }

  /** A linked file has several names, and its findings go by the one that is open. */
  private async namer(): Promise<(path: string) => Promise<string>> {
    const { documents, service } = this.workspace;
    const openUris = new Map<string, string>();
    for (const uri of documents.open.keys()) {
      const path = pathOf(uri);
      if (path) openUris.set(await service.realPathOf(path), uri);
    }
    return async (path) => openUris.get(await service.realPathOf(path)) ?? this.workspace.uriFor(path);
  }

  private paramsFor(launchFolder: string): Omit<FixesParams, 'finding'> {
    return { launchFolder, quick: !this.scanned.has(launchFolder) };
  }

  /** Those that need only the edited file. Its others stay as they are until the whole check is done. */
  private async publishFirst(uri: string, before: string, now: string, signal: AbortSignal): Promise<void> {
    const file = pathOf(uri);
    if (!file || !/\.mdc?$/i.test(file)) return;
    const params = this.paramsFor(this.workspace.folders.for(file));
    if (this.refusals.size || !this.launchFolders().includes(params.launchFolder)) return;
    const answer = await this.workspace.ask('findings/first', { ...params, file }, signal).catch(ignoreRefusal);
    signal.throwIfAborted();
    if (!answer?.codes.length) return;
    const isReplaced = (it: Published): boolean =>
      it.uri === uri && it.launchFolder === params.launchFolder && answer.codes.includes(it.finding.code);
    const kept = this.published.filter((it) => !isReplaced(it));
    if (kept.some((it) => it.uri === uri && !staysInPlace(it.finding, before, now))) return;
    await this.send([...kept, ...answer.findings.map((finding) => ({ ...params, finding, uri }))]);
  }

  private async publish(signal: AbortSignal): Promise<void> {
    const texts = new Map(this.workspace.documents.open.all().map((it) => [it.uri, it.getText()]));
    for (const [uri, before] of this.checkedTexts) {
      const now = texts.get(uri) ?? before;
      if (now !== before) await this.publishFirst(uri, before, now, signal);
    }
    await this.publishAll(signal);
    this.checkedTexts = texts;
  }

  private async publishAll(signal: AbortSignal): Promise<void> {
    const uriFor = await this.namer();
    const published: Published[] = [];
    const refusals = new Map<string, Refusal>();
    for (const launchFolder of this.launchFolders()) {
      const params = this.paramsFor(launchFolder);
      const answer = await this.workspace.ask('findings/check', params, signal).catch(asRefusal);
      if (answer instanceof Refusal) refusals.set(this.workspace.uriFor(launchFolder), answer);
      else
        for (const finding of answer.findings) published.push({ ...params, finding, uri: await uriFor(finding.path) });
    }
    signal.throwIfAborted();
    this.refusals = refusals;
    await this.send(published);
  }

  /** Only files whose findings differ: sending them again would cancel a quick fix menu that is just opening. */
  private async send(published: readonly Published[]): Promise<void> {
    // The user's own files are checked once for each workspace folder.
    this.published = uniqueBy(
      published,
      ({ uri, finding: { start, code, message } }) => `${uri} ${start.line} ${start.column} ${code} ${message}`,
    );
    const all = [
      ...this.published.toSorted(byPlace).map(({ uri, finding }) => ({ uri, diagnostic: toDiagnostic(finding) })),
      ...Array.from(this.refusals, ([uri, refusal]) => ({ uri, diagnostic: refusalDiagnostic(refusal) })),
    ];
    const byUri = groupBy(all, ({ uri }) => uri);
    const before = this.sent;
    this.sent = new Map();
    const sending: Promise<void>[] = [];
    // The client may know two of these as one file, so what is cleared goes first.
    for (const uri of new Set([...[...before.keys()].filter((it) => !byUri.has(it)), ...byUri.keys()])) {
      const diagnostics = (byUri.get(uri) ?? []).map(({ diagnostic }) => diagnostic);
      const text = JSON.stringify(diagnostics);
      if (diagnostics.length) this.sent.set(uri, text);
      if (before.get(uri) !== text) sending.push(this.workspace.connection.sendDiagnostics({ uri, diagnostics }));
    }
    await Promise.all(sending);
  }
}
