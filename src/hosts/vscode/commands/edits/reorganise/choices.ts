// The homes that a person has given to the sections of one file.
import { getOrMake } from '../../../../../base/collections';
import type { CostStep, SectionCost } from '../../../../../model/cost';
import { type Home, proposedHome } from '../../../../../model/home';
import type { ChosenHome, ExcerptChoice } from '../../../../../service/claude-code/edits';

export interface Section {
  readonly part: ExcerptChoice;
  /** With what it imports. */
  readonly tokens: number;
  readonly steps: readonly CostStep[];
}

/** By file and section. They outlast the list, so that it can be closed to read a preview. */
const unapplied = new Map<string, Map<string, Home>>();

const contains = ({ part: outer }: Section, { part: inner }: Section): boolean =>
  outer.start < inner.start && inner.start < outer.start + outer.text.length;

/** A section that is edited or shifted in the meantime loses its home. */
const keyOf = ({ part }: Section): string => `${part.line}\0${part.text}`;

export class Choices {
  readonly sections: readonly Section[];
  private readonly homes: Map<string, Home>;

  constructor(
    readonly path: string,
    parts: readonly ExcerptChoice[],
    costs: readonly SectionCost[],
  ) {
    this.sections = parts.map((part) => {
      const { tokens = part.tokens, steps = [] } = costs.find(({ line }) => line === part.line) ?? {};
      return { part, tokens, steps };
    });
    this.homes = getOrMake(unapplied, path, () => new Map());
  }

  get chosen(): ChosenHome[] {
    return this.sections.flatMap((section) => {
      const home = this.homeOf(section);
      return home ? [{ part: section.part, home }] : [];
    });
  }

  homeOf(section: Section): Home | undefined {
    return this.homes.get(keyOf(section));
  }

  above(section: Section): Section[] {
    return this.sections.filter((outer) => contains(outer, section));
  }

  /** A section takes its subsections along, so of two that overlap, the earlier choice gives way. */
  give(section: Section, home: Home | undefined): void {
    const leaves = (it: Home | undefined): boolean => !!it && it.kind !== 'deny';
    const overlapping = this.sections.filter((other) => contains(section, other) || contains(other, section));
    for (const other of overlapping) if (leaves(home) && leaves(this.homeOf(other))) this.homes.delete(keyOf(other));
    if (home) this.homes.set(keyOf(section), home);
    else this.homes.delete(keyOf(section));
  }

  fillInProposals(): void {
    for (const section of this.sections) {
      const [step] = section.steps;
      if (step) this.give(section, proposedHome(step));
    }
  }

  clear(): void {
    this.homes.clear();
  }
}
