import type { Inventory } from '../../assistants/assistant';
import type { Instruction } from '../../assistants/inventory';
import { getOrMake, sum } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import type { ContextMap, MapSource } from '../../model/context-map';
import { isNeverUsed, isTelling, type Use } from '../../model/conversation-use';
import type { Cost, CostList, Costs, SectionCost } from '../../model/cost';
import { totalTokens } from '../../model/stack';
import { holds } from '../edits/spans';
import type { Advice, CostAdvisor, Reads } from './advisor';
import { partsOf } from './sections';
import { tokensWithImports, type WeighedSection, weighSections } from './weighed-sections';

/** Something that the assistant gets, and how often. Without `reads`, at every launch. */
interface Payment {
  readonly source: MapSource;
  readonly file?: Instruction;
  readonly reads?: Reads;
  /** Of a file that loads on read, where enough conversations tell how often it does. */
  readonly use?: Use;
}

const averageOf = (tokens: number, { reads }: Payment): number => tokens * (reads?.share ?? 1);

const weightOf = (tokens: number, payment: Payment): number =>
  payment.use ? (tokens * payment.use.conversations) / payment.use.possible : averageOf(tokens, payment);

const heaviestFirst = <Item extends { readonly weight: number }>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => b.weight - a.weight);

function costOf(payment: Payment, tokens: number): Omit<Cost, 'steps'> {
  const { source, reads, use } = payment;
  const when = reads ? 'read' : 'launch';
  return {
    path: source.path,
    name: source.isListed ? `${source.label} (as listed)` : source.label,
    when,
    tokens,
    loadsFor: reads?.files,
    averageTokens: reads && averageOf(tokens, payment),
    use,
    weight: weightOf(tokens, payment),
  };
}

/** Ranks what the map found by what it costs. */
export class CostRanking {
  private readonly payments: readonly Payment[];
  private readonly projectFiles: number;
  private readonly sections = new Map<Instruction, WeighedSection[]>();
  private readonly advice = new Map<Instruction, Promise<Advice>>();

  constructor(
    private readonly inventory: Inventory,
    private readonly map: ContextMap,
    private readonly pacer: Pacer,
    private readonly advisor?: CostAdvisor,
    private readonly uses: readonly Use[] = [],
  ) {
    const groups = map.folders.flatMap((folder) => folder.groups);
    this.projectFiles = sum(groups, ({ files }) => files);
    const counts = map.onRead.map(() => 0);
    for (const { addition, files } of groups) {
      for (const source of map.additions[addition]?.sources ?? []) counts[source] = (counts[source] ?? 0) + files;
    }
    const byPath = new Map(inventory.instructions.map((it) => [it.source.path, it]));
    const readsOf = (files = 0): Reads => ({ files, share: files / this.projectFiles });
    const telling = new Map(
      uses.filter((it) => it.kind === 'instructions' && isTelling(it)).map((it) => [it.path, it]),
    );
    this.payments = [
      ...map.launch.map((source) => ({ source, file: source.isListed ? undefined : byPath.get(source.path) })),
      ...map.onRead.map((source, index) => ({
        source,
        file: byPath.get(source.path),
        reads: readsOf(counts[index]),
        use: telling.get(source.path),
      })),
    ];
  }

  /** At most `most` in each list. */
  async all(most: number): Promise<Costs> {
    const atLaunch = this.payments.filter(({ reads }) => !reads);
    const onRead = this.payments.filter(({ reads }) => reads);
    return {
      assistantName: this.map.assistant,
      words: this.map.words,
      launch: await this.rank(atLaunch, most),
      read: await this.rank(onRead, most),
      launchTokens: totalTokens(this.map.launch),
      readTokens: Math.round(sum(onRead, (it) => averageOf(it.source.tokens, it))),
      weighting: onRead.some(({ use }) => use) ? 'conversations' : 'files',
      unusedSkills: this.unusedSkills(atLaunch).slice(0, most),
      projectFiles: this.projectFiles,
      complete: this.map.complete,
    };
  }

  /** The parts of one file, or its section whose heading is on `line`. */
  async sectionsIn(file: Instruction, line?: number): Promise<Cost[]> {
    const payment = this.payments.find((it) => it.file === file);
    if (!payment) return [];
    const sections = line ? this.weigh(file).filter((it) => it.line === line) : await this.findParts(payment, file);
    const costs: Cost[] = [];
    for (const section of sections) costs.push(await this.sectionCost(payment, file, section));
    return heaviestFirst(costs);
  }

  /** Every section of one file, in order. */
  async outline(file: Instruction): Promise<SectionCost[]> {
    const advice = await this.advise(this.payments.find((it) => it.file === file));
    return this.weigh(file).map((section) => {
      const { title, line, level, importedTokens } = section;
      const steps = advice?.forSections.get(section) ?? [];
      return { title, line, level, tokens: tokensWithImports(section), importedTokens, steps };
    });
  }

  private unusedSkills(atLaunch: readonly Payment[]): Cost[] {
    const unused = new Map(this.uses.filter((it) => it.kind === 'skill' && isNeverUsed(it)).map((it) => [it.path, it]));
    const listed = atLaunch.filter(({ source }) => source.isListed && unused.has(source.path));
    return heaviestFirst(
      listed.map((it) => ({ ...costOf(it, it.source.tokens), use: unused.get(it.source.path), steps: [] })),
    );
  }

  private weigh(file: Instruction): WeighedSection[] {
    return getOrMake(this.sections, file, () => weighSections(this.inventory, file));
  }

  private async advise({ file, reads }: Partial<Payment> = {}): Promise<Advice | undefined> {
    const { advisor } = this;
    return file && advisor && getOrMake(this.advice, file, () => advisor.advise(file, this.weigh(file), reads));
  }

  private async findParts(payment: Payment, file: Instruction): Promise<WeighedSection[]> {
    const advice = await this.advise(payment);
    return partsOf(this.weigh(file), file.tokens, (it) => !!advice?.forSections.get(it)?.length);
  }

  private async rank(payments: readonly Payment[], most: number): Promise<CostList> {
    const ordered = heaviestFirst(payments.map((it) => ({ ...it, weight: weightOf(it.source.tokens, it) })));
    const files: Cost[] = [];
    for (const payment of ordered.slice(0, most)) {
      const steps = (await this.advise(payment))?.forFile ?? [];
      files.push({ ...costOf(payment, payment.source.tokens), steps });
    }
    return { files, sections: await this.heaviestSections(ordered, most) };
  }

  private async heaviestSections(ordered: readonly (Payment & { weight: number })[], most: number): Promise<Cost[]> {
    let best: { payment: Payment; file: Instruction; section: WeighedSection; weight: number }[] = [];
    for (const payment of ordered) {
      const { file } = payment;
      // No section is heavier than its file, so the lighter files need not be read.
      if (payment.weight <= (best[most - 1]?.weight ?? 0)) break;
      if (!file) continue;
      await this.pacer.pause();
      const parts = await this.findParts(payment, file);
      const weighed = parts.map((section) => ({ payment, file, section, weight: weightOf(section.tokens, payment) }));
      best = heaviestFirst([...best, ...weighed]).slice(0, most);
    }
    const costs: Cost[] = [];
    for (const { payment, file, section } of best) costs.push(await this.sectionCost(payment, file, section));
    return costs;
  }

  private async sectionCost(payment: Payment, file: Instruction, section: WeighedSection): Promise<Cost> {
    const advice = await this.advise(payment);
    const costOfSection = (it: WeighedSection): Cost => ({
      ...costOf(payment, it.tokens),
      section: { title: it.title, line: it.line, lastLine: it.lastLine },
      importedTokens: it.importedTokens,
      steps: advice?.forSections.get(it) ?? [],
      canExtract: !!this.advisor,
    });
    const inside = this.weigh(file).filter((it) => it !== section && holds(section, it));
    return { ...costOfSection(section), subsections: inside.map(costOfSection).filter(({ steps }) => steps.length) };
  }
}
