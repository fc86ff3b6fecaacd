import { withinLimits } from '../../base/allowance';
import { getOrMake } from '../../base/collections';
import { type CharacterTest, characterTest } from './character-test';
import { type Expression, parseExpression } from './expression';

export type TextTest = (text: string) => boolean;

type Condition = (text: string, at: number) => boolean;

/**
 * A state of the automaton. `takes` consumes a character, `holds` is an assertion such as `^`, and an empty `next`
 * accepts.
 */
interface State {
  readonly takes: CharacterTest | undefined;
  readonly holds: Condition | undefined;
  readonly next: State[];
  /** The step at which this state was last visited, so that each step visits it once. */
  step: number;
}

const WORD_CHARACTER = /\w/;

const isWordEdge: Condition = (text, at) =>
  WORD_CHARACTER.test(text.charAt(at - 1)) !== WORD_CHARACTER.test(text.charAt(at));

const BOUNDARIES: Readonly<Record<string, Condition>> = {
  '^': (_text, at) => at === 0,
  $: (text, at) => at === text.length,
  '\\b': isWordEdge,
  '\\B': (text, at) => !isWordEdge(text, at),
};

const stateOf = (next: State[], takes?: CharacterTest, holds?: Condition): State => ({ takes, holds, next, step: 0 });

/**
 * A Thompson NFA: it follows all alternatives at once and never backtracks, so a character visits each state at most
 * once.
 */
class Automaton {
  private readonly start: State;
  private step = 0;

  constructor(
    expression: Expression,
    private readonly ignoreCase: boolean,
  ) {
    this.start = this.build(expression, stateOf([]));
  }

  /** Whether a match starts at `from` or, if `orLater`, after it. */
  matches(text: string, from: number, orLater: boolean): boolean {
    let pending = [this.start];
    let following: State[] = [];
    for (let at = from; at <= text.length && pending.length; at++) {
      if (this.advance(pending, following, text, at)) return true;
      if (orLater) following.push(this.start);
      const emptied = pending;
      pending = following;
      following = emptied;
    }
    return false;
  }

  /** Empties `pending` into the states that follow the character at `at`. Returns whether one accepts before it. */
  private advance(pending: State[], following: State[], text: string, at: number): boolean {
    const step = ++this.step;
    for (let state = pending.pop(); state; state = pending.pop()) {
      if (state.step === step) continue;
      state.step = step;
      const { takes, holds, next } = state;
      if (!next.length) return true;
      const passes = takes ? at < text.length && takes(text.charCodeAt(at)) : !holds || holds(text, at);
      if (passes) for (const successor of next) (takes ? following : pending).push(successor);
    }
    return false;
  }

  /** The state from which `expression` leads to `then`. */
  private build(expression: Expression, then: State): State {
    switch (expression.kind) {
      case 'atom':
        return stateOf([then], characterTest(expression.source, this.ignoreCase));
      case 'boundary':
        return stateOf([then], undefined, BOUNDARIES[expression.source]);
      case 'lookahead':
        return stateOf([then], undefined, this.lookahead(expression.body, expression.wanted));
      case 'sequence':
        return expression.parts.reduceRight((rest, part) => this.build(part, rest), then);
      case 'choice':
        return stateOf(expression.options.map((option) => this.build(option, then)));
      case 'repeat': {
        const fork = stateOf([then]);
        const body = this.build(expression.body, expression.loops ? fork : then);
        fork.next.push(body);
        return expression.optional ? fork : body;
      }
    }
  }

  /** The result is cached for each offset, or nested lookaheads would take exponential time. */
  private lookahead(body: Expression, wanted: boolean): Condition {
    const inner = new Automaton(body, this.ignoreCase);
    const known = new Map<number, boolean>();
    let knownText = '';
    return (text, at) => {
      if (text !== knownText) known.clear();
      knownText = text;
      return getOrMake(known, at, () => inner.matches(text, at, false)) === wanted;
    };
  }
}

function isValid(source: string): boolean {
  try {
    return !!new RegExp(source);
  } catch {
    return false;
  }
}

const startsAnchored = (expression: Expression): boolean =>
  expression.kind === 'sequence' && expression.parts[0]?.kind === 'boundary' && expression.parts[0].source === '^';

/**
 * What `RegExp.test` would say, in a time that the lengths of expression and text bound.
 * An invalid expression matches nothing. Undefined past our limits.
 */
export function boundedTest(source: string, ignoreCase: boolean): TextTest | undefined {
  if (!isValid(source)) return () => false;
  const expression = withinLimits(() => parseExpression(source));
  if (!expression) return undefined;
  const automaton = new Automaton(expression, ignoreCase);
  const startsAnywhere = !startsAnchored(expression);
  return (text) => automaton.matches(text, 0, startsAnywhere);
}
