import { type Entity, parseKnowledgeGraph } from '../analysis/add-ons/knowledge-graph';
import { findOtherSources, type OtherSource } from '../analysis/add-ons/other-sources';
import { LIMITS } from '../base/limits';
import { Refusal } from '../base/refusal';
import type { Reader } from '../workspace/disk';
import { PathNames } from '../workspace/path-names';
import { type At, claudeAt, type Context } from './context';

export type { Entity };

export interface AddOnEntry extends OtherSource {
  readonly shownPath: string;
  /** `.claude.json` holds credentials, so it is named and never opened. */
  readonly canOpen: boolean;
}

const GRAPH: Reader<Entity[]> = {
  maxBytes: LIMITS.stateBytes,
  savedOnly: true,
  parse: ({ source }) => parseKnowledgeGraph(source),
};

export async function list(context: Context, at: At): Promise<AddOnEntry[]> {
  const launch = await claudeAt(context, at);
  const names = new PathNames(launch);
  return (await findOtherSources(launch)).map((it) => ({
    ...it,
    shownPath: names.path(it.configuredIn),
    canOpen: it.configuredIn !== launch.statePath,
  }));
}

export async function graph({ engine }: Context, { file }: { readonly file: string }): Promise<Entity[]> {
  const { value, fault } = await engine.disk.read(file, GRAPH);
  if (!value) throw new Refusal(fault === 'too-large' ? 'Its file is over 64 MiB.' : 'Its file cannot be read.');
  return value;
}
