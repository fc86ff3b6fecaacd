import { claudeCode } from '../../src/assistants/claude-code/assistant';
import { findMatcherFlaw } from '../../src/assistants/claude-code/listings/hook-matchers';
import { activeHooks } from '../../src/assistants/claude-code/listings/hooks';
import { describeCases, machineFor, replayMemory, viewpointOf } from './cases';
import listingsKind, { listingDifferences } from './recorder/kinds/listings.mjs';

async function replayListings(spec) {
  const launch = await machineFor(spec).engine.launch(claudeCode, spec.cwd, spec.addDirs);
  const commands = (await activeHooks(launch))
    .filter(({ event, matcher }) => !findMatcherFlaw(event, matcher))
    .map(({ handler }) => handler.command);
  const problems = [];
  for (const file of spec.reads.length ? spec.reads : [undefined]) {
    const { listed } = await claudeCode.stack(launch, { file, viewpoint: viewpointOf(spec) });
    const at = (when) => listed.filter((item) => item.when === when);
    const predicted = {
      listed: { launch: at('launch'), onRead: file ? { [file]: at('read') } : {} },
      markers: [...commands, ...listed.map(({ text }) => text)].join().match(/MARK_\w+/g) ?? [],
    };
    problems.push(...listingDifferences(spec.expected, predicted));
  }
  return problems;
}

describeCases(listingsKind, async (spec) => [...(await replayMemory(spec)), ...(await replayListings(spec))]);
