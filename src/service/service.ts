// The one way in. A question and its answer are plain JSON, so they can cross to another process.
import type { SupportedAssistant } from '../analysis/feature';
import { Engine, type Machine } from '../assistants/engine';
import type { Roster } from '../assistants/roster';
import { valueAt } from '../base/collections';
import type { Editor } from '../base/environment';
import { Pacer } from '../base/pacer';
import { ASSISTANTS } from '../features/assistants';
import { installedGit } from '../workspace/git/program';
import { realEnvironment, realPaths } from '../workspace/node/environment';
import { blockingFileSystem } from '../workspace/node/file-system';
import type { Context, WithProgress } from './context';
import { Scans } from './scans';

/** Each function that a topic exports is a question. A topic's code loads when it is first asked about. */
const TOPICS = {
  addOns: () => import('./claude-code/add-ons'),
  check: () => import('./check'),
  context: () => import('./effective-context'),
  conversations: () => import('./claude-code/conversations'),
  cost: () => import('./cost'),
  diff: () => import('./diff'),
  edits: () => import('./claude-code/edits'),
  findings: () => import('./findings'),
  instructions: () => import('./instructions'),
  language: () => import('./language'),
  map: () => import('./map'),
  memories: () => import('./memories'),
  notes: () => import('./claude-code/notes'),
  preview: () => import('./preview'),
  project: () => import('./project'),
  remedies: () => import('./remedies'),
  search: () => import('./search'),
  stack: () => import('./stack'),
  undo: () => import('./undo'),
  why: () => import('./why'),
};

type Topic = keyof typeof TOPICS;
type Handlers<Of extends Topic> = Awaited<ReturnType<(typeof TOPICS)[Of]>>;
type Handler<Asked> = Asked extends `${infer Of extends Topic}/${infer Name}`
  ? Handlers<Of>[Name & keyof Handlers<Of>]
  : never;

/** `topic/function`, such as `stack/get`. */
export type Question = { [Of in Topic]: `${Of}/${keyof Handlers<Of> & string}` }[Topic];
export type Params<Asked> = Handler<Asked> extends (context: Context, params: infer Given) => unknown ? Given : never;
export type Answer<Asked> = Handler<Asked> extends (...args: never[]) => infer Result ? Awaited<Result> : never;

export interface Asker {
  /** Rejects with a `Refusal` where there is a reason to give the user. */
  ask<Asked extends Question>(question: Asked, params: Params<Asked>, signal?: AbortSignal): Promise<Answer<Asked>>;
}

export interface ServiceOptions {
  /** The editor's settings that bear on an assistant, by their keys. */
  readonly assistantSettings?: Readonly<Record<string, unknown>>;
  readonly editor?: Editor;
  /** False in a workspace that the user does not trust, where git is not run. */
  readonly trusted?: boolean;
  readonly withProgress?: WithProgress;
  readonly isLive?: boolean;
  /** In place of this machine. */
  readonly machine?: Machine;
  /** In place of the product's list. */
  readonly assistants?: Roster<SupportedAssistant>;
}

const thisMachine = (assistants: Roster, settings: ServiceOptions['assistantSettings']): Machine => ({
  fileSystem: blockingFileSystem(),
  environment: realEnvironment(assistants.variablesFrom(realPaths(), settings)),
  git: installedGit(),
});

/** A stack without its text quotes no file, and so a cold `explain` need not load the secret scanner. */
const quotesFiles = (question: Question, params: unknown): boolean =>
  question === 'stack/get' ? !!valueAt(params, 'withText') : !question.startsWith('project/');

const withoutProgress: WithProgress = (_text, work) => work(() => undefined);

export class Service implements Asker {
  protected readonly engine: Engine;
  private readonly assistants: Roster<SupportedAssistant>;
  protected readonly scans = new Scans();
  protected readonly openFiles = new Set<string>();
  private readonly host: Pick<Context, 'withProgress' | 'isLive'>;

  constructor(options: ServiceOptions = {}) {
    const { assistantSettings, editor, trusted = true, machine, assistants = ASSISTANTS } = options;
    const { fileSystem, environment, git } = machine ?? thisMachine(assistants, assistantSettings);
    this.engine = new Engine(
      { fileSystem, environment: { editor, ...environment }, git: trusted ? git : undefined },
      assistants,
    );
    this.assistants = assistants;
    this.host = { withProgress: options.withProgress ?? withoutProgress, isLive: !!options.isLive };
  }

  async ask<Asked extends Question>(
    question: Asked,
    params: Params<Asked>,
    signal?: AbortSignal,
  ): Promise<Answer<Asked>> {
    const [topic = '', name = ''] = question.split('/');
    const handlers: Record<string, unknown> = Object.hasOwn(TOPICS, topic) ? await TOPICS[topic as Topic]() : {};
    if (!Object.hasOwn(handlers, name)) throw new Error(`There is no question "${question}".`);
    signal?.throwIfAborted();
    const handler = handlers[name] as (context: Context, params: Params<Asked>) => Promise<Answer<Asked>>;
    const { engine, assistants, scans, openFiles } = this;
    const context = { engine, assistants, scans, openFiles, ...this.host, pacer: new Pacer(signal) };
    const answer = (): Promise<Answer<Asked>> => engine.disk.withRoom(() => handler(context, params));
    if (!quotesFiles(question, params)) return answer();
    const { withoutKeys } = await import('../analysis/masking');
    return withoutKeys(engine.disk, answer);
  }
}
