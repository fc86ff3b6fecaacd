// `check --apply`: a fix that a person names, for every finding of its code.
import type { Fix } from '../../analysis/findings/finding';
import { type FixableFinding, withoutTwins } from '../../analysis/findings/run-checks';
import { asRefusal, Refusal } from '../../base/refusal';
import { plainFinding } from '../../model/finding';
import { type FileChange, realChanges } from '../../model/plan';
import type { Context } from '../context';
import { Scans } from '../scans';
import { type DraftedFix, judgedFor, Round } from './round';
import type { FixVerdict } from './safe-fixes';
import { type CheckScope, inspectScope } from './scope';

interface ChosenFix extends CheckScope {
  readonly code: string;
  /** The id of a kind of fix. Without it, the first that each finding offers. */
  readonly fix?: string;
}

export interface ChosenFixes {
  /** A plan here may have side effects. */
  readonly verdicts: readonly FixVerdict[];
  /** Those of all the plans, one for each file. */
  readonly changes: readonly FileChange[];
  /** On all the plans together. */
  readonly remarks: readonly string[];
  /** How many findings were not tried, since their files may be right. */
  readonly passedOver: number;
}

async function draftFix(params: ChosenFix, finding: FixableFinding): Promise<Fix> {
  const offered = (await finding.fixes?.()) ?? [];
  const id = params.fix ?? offered[0]?.id;
  const [fix, ...alike] = offered.filter((it) => it.id === id);
  if (!fix) throw new Refusal(params.fix ? 'That fix does not fit it.' : 'It has no fix.');
  const doubts = alike.map(({ title }) => `"${title}" might be meant instead.`);
  return { ...fix, sideEffects: [...(fix.sideEffects ?? []), ...doubts] };
}

const keepsFileList = ({ path, before, after }: FileChange): boolean =>
  before !== undefined && after !== undefined && !path.endsWith('ignore');

/** The project with the fixes so far. Nothing is written. */
class Fixing {
  readonly changes = new Map<string, FileChange>();
  /** By the id of the finding. */
  readonly verdicts = new Map<string, FixVerdict>();
  context: Context;

  constructor(
    private readonly given: Context,
    private readonly params: ChosenFix,
  ) {
    this.context = given;
  }

  /** Gives a verdict to as many of the findings as one check is enough for, and to one at least. */
  async takeRound(findings: readonly FixableFinding[]): Promise<void> {
    const round = new Round(this.context.engine.disk);
    for (const found of findings) {
      const finding = plainFinding(found);
      const fix = await draftFix(this.params, found).catch(asRefusal);
      if (fix instanceof Refusal) this.verdicts.set(finding.id, { finding, whyNot: fix.message });
      else await round.add({ finding, fix });
    }
    const checked = this.context;
    for (const group of await round.groupForJudge()) {
      const verdicts = await this.judge(group);
      const hasSurprise = ({ plan }: FixVerdict, index: number): boolean =>
        !!plan?.sideEffects.some((it) => !group[index]?.fix.sideEffects?.includes(it));
      // It may come from an earlier fix, which has mended this finding too. The next check tells.
      if (this.context !== checked && verdicts.some(hasSurprise)) return;
      await this.accept(verdicts);
    }
  }

  private async judge(group: readonly DraftedFix[]): Promise<FixVerdict[]> {
    const { judgeEachFix } = await import('./judge-fix');
    const at = { ...this.params, assistant: group[0] && judgedFor(group[0]) };
    const fixes = group.map(({ fix }) => fix);
    const verdicts = await judgeEachFix(this.context, at, fixes);
    return group.map(({ finding }, index) => {
      const verdict = verdicts[index];
      return verdict instanceof Refusal ? { finding, whyNot: verdict.message } : { finding, plan: verdict };
    });
  }

  private async accept(verdicts: readonly FixVerdict[]): Promise<void> {
    const { plannedEngine } = await import('../../analysis/edits/judge/engines');
    for (const verdict of verdicts) this.verdicts.set(verdict.finding.id, verdict);
    const changes = verdicts.flatMap(({ plan }) => plan?.changes ?? []);
    if (!changes.length) return;
    for (const change of changes) {
      const { realPath } = await this.context.engine.disk.locate(change.path);
      this.changes.set(realPath, { ...(this.changes.get(realPath) ?? change), after: change.after });
    }
    const engine = await plannedEngine(this.given.engine, [...this.changes.values()]);
    const scans = changes.every(keepsFileList) ? this.context.scans : new Scans();
    this.context = { ...this.given, engine, scans };
  }
}

/** Each fix is judged over those before it, which may have mended its finding already. */
export async function chosenFixes(context: Context, params: ChosenFix): Promise<ChosenFixes> {
  const { describeAdded } = await import('./new-findings');
  const fixing = new Fixing(context, params);
  const findAll = async (): Promise<FixableFinding[]> =>
    withoutTwins((await inspectScope(fixing.context, params)).findings);
  const first = await findAll();
  const ofCode = first.filter(({ code }) => code === params.code);
  const wanted = new Set(ofCode.filter(({ mayBeRight }) => !mayBeRight).map(({ id }) => id));
  const isOpen = ({ id }: FixableFinding): boolean => wanted.has(id) && !fixing.verdicts.has(id);
  let latest = first;
  while (latest.some(isOpen)) {
    const checked = fixing.context;
    await fixing.takeRound(latest.filter(isOpen));
    if (fixing.context !== checked) latest = await findAll();
  }
  const left = new Set(latest.map(({ id }) => id));
  return {
    verdicts: [...wanted]
      .flatMap((id) => fixing.verdicts.get(id) ?? [])
      .filter((it) => it.plan ?? left.has(it.finding.id)),
    changes: realChanges({ title: '', changes: [...fixing.changes.values()] }),
    remarks: describeAdded(await context.engine.site(params.launchFolder), first, latest),
    passedOver: ofCode.filter(({ id }) => !wanted.has(id) && left.has(id)).length,
  };
}
