import { type OnlyHere, onlyIn } from '../analysis/assistant-differences';
import { withTextLinksNamed } from '../analysis/links-as-text';
import {
  type Assistant,
  type Launch,
  type StackQuestion,
  UnknownViewpoint,
  type ViewpointChoice,
  wordsOf,
} from '../assistants/assistant';
import { Refusal } from '../base/refusal';
import type { Stack, Viewpoint } from '../model/stack';
import type { Words } from '../model/words';
import { PathNames } from '../workspace/path-names';
import { namedFile } from '../workspace/site';
import { type At, type Context, fileIn, launchAt } from './context';

export interface StackParams extends At {
  readonly file?: string;
  readonly viewpoint?: Viewpoint;
  /** As an editor asks: the file may be spelt through a link to the launch folder, and the viewpoint may be gone. */
  readonly fromEditor?: boolean;
  readonly withText?: boolean;
  readonly withOrigins?: boolean;
}

export interface StackAnswer extends Stack {
  readonly assistantName: string;
  readonly words: Words;
  /** Each path of the stack, as a person in the launch folder would write it. */
  readonly shownPaths: Readonly<Record<string, string>>;
}

export interface Difference extends OnlyHere {
  readonly assistantName: string;
  /** The assistant that does not get it. */
  readonly otherName: string;
}

export interface AssistantName {
  readonly id: string;
  readonly name: string;
}

type AssistantViewpoints = AssistantName & { readonly choices: readonly ViewpointChoice[] };

async function stackOrMain(assistant: Assistant, launch: Launch, question: StackQuestion): Promise<Stack> {
  try {
    return await assistant.stack(launch, question);
  } catch (error) {
    if (!(error instanceof UnknownViewpoint)) throw error;
    return assistant.stack(launch, { ...question, viewpoint: undefined });
  }
}

async function stackOfGivenPath(assistant: Assistant, launch: Launch, question: StackQuestion): Promise<Stack> {
  const file = question.file && namedFile(launch, question.file);
  if (file && (await launch.disk.locate(file)).kind === 'folder') {
    throw new Refusal(`${file} is a folder. Name a file, or launch there with --cwd.`);
  }
  return assistant.stack(launch, { ...question, file });
}

function shownPathsOf(launch: Launch, stack: Stack): Record<string, string> {
  const names = new PathNames(launch);
  const entries = [...stack.loaded, ...stack.listed, ...stack.notLoaded, ...stack.undetermined];
  const paths = [...entries.map(({ path }) => path), ...(stack.file ? [stack.file] : [])];
  const shown = Object.fromEntries(paths.map((path) => [path, names.path(path)]));
  return { ...shown, [stack.launchFolder]: names.absolute(stack.launchFolder) };
}

const withoutText = <Item>(entries: readonly Item[]): Item[] => entries.map((entry) => ({ ...entry, text: '' }));

export async function get(context: Context, params: StackParams): Promise<StackAnswer> {
  const { assistant, launch } = await launchAt(context, params);
  const { file, viewpoint, withOrigins } = params;
  const question = { file, viewpoint, withOrigins };
  const resolved = params.fromEditor
    ? await stackOrMain(assistant, launch, { ...question, file: file && fileIn(launch, file), withSkippedTokens: true })
    : await stackOfGivenPath(assistant, launch, question);
  const stack = await withTextLinksNamed(launch, resolved);
  return {
    ...stack,
    ...(!params.withText && { loaded: withoutText(stack.loaded), listed: withoutText(stack.listed) }),
    assistantName: assistant.name,
    words: wordsOf(assistant),
    shownPaths: shownPathsOf(launch, stack),
  };
}

/** The assistants in use here, each with the ways to look at its stack. */
export async function viewpoints(context: Context, at: At): Promise<AssistantViewpoints[]> {
  const answers: AssistantViewpoints[] = [];
  for (const { id, name } of await assistants(context, at)) {
    const { assistant, launch } = await launchAt(context, { ...at, assistant: id });
    answers.push({ id, name, choices: await assistant.viewpoints(launch) });
  }
  return answers;
}

/** All that can be asked about, the default first. */
export const supported = ({ engine }: Context): AssistantName[] =>
  engine.assistants.known.map(({ id, name }) => ({ id, name }));

/** Those in use here. */
export async function assistants({ engine }: Context, at: At): Promise<AssistantName[]> {
  const inUse = await engine.assistants.loadInUse(await engine.site(at.launchFolder));
  return inUse.map(({ id, name }) => ({ id, name }));
}

const saidOf = (assistantName: string, cause: string): string =>
  cause.startsWith(assistantName) ? cause : `${assistantName}: ${cause}`;

/** What each of the assistants gets, and one of the others does not. */
export async function differences(
  context: Context,
  params: StackParams & { readonly between: readonly string[] },
): Promise<Difference[]> {
  const stacks: StackAnswer[] = [];
  for (const assistant of params.between) stacks.push(await get(context, { ...params, assistant, withText: true }));
  const named = (own: StackAnswer, other: StackAnswer): Difference[] =>
    onlyIn(own, other).map((it) => ({
      ...it,
      assistantName: own.assistantName,
      otherName: other.assistantName,
      otherCause: it.otherCause && saidOf(other.assistantName, it.otherCause),
    }));
  return stacks.flatMap((own) => stacks.flatMap((other) => (other === own ? [] : named(own, other))));
}
