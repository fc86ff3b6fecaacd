import { slugOf } from '../../../analysis/edits/names';
import { planNewRule, proposePatterns, rulesFolderOf } from '../../../analysis/edits/rules';
import { Refusal } from '../../../base/refusal';
import { underRealFolder } from '../../../workspace/site';
import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { askRule } from './ask-rule';
import { fileFor, type Target } from './pickers';

export async function command(services: Services, target: Target): Promise<void> {
  const { session, changes } = services;
  const given = fileFor(session, target);
  if (!given) throw new Refusal('Open the file that the rule is for.');
  const launch = await session.launch(given);
  const file = underRealFolder(launch, given);
  if (!session.paths.contains(launch.folder, file))
    throw new Refusal('This file is outside the launch folder, so no rule can load for it.');
  const rule = await askRule(services, launch, {
    title: 'New Rule',
    base: launch.folder,
    rulesFolder: rulesFolderOf(launch, launch.folder),
    proposals: proposePatterns(session.paths.relative(launch.folder, file)),
    name: ([pattern = '']) => slugOf(pattern, 'rule'),
  });
  const plan = await planNewRule(launch, rule);
  await changes.apply(plan, { quiet: true });
  for (const { path, after } of plan.changes)
    await run(openAt(session.uriOf(launch, path), String(after).split('\n').length));
}
