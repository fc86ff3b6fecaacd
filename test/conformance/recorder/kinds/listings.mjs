// A case with `listings: true` also records the skills, commands, subagents and output style that were listed.
// One with `markers: true` records which words that start with MARK_ reached the model, from hooks too.
import { differences } from '../differences.mjs';

const EMPTY_PROJECT = { name: 'an empty project', listings: true, cwd: '/home/dev/app', files: {} };

/** A terminal has built-in skills and subagents that `-p` lacks. */
const builtIn = {};

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

function setDifferences(label, recorded = [], now = []) {
  const report = (what, texts, others) =>
    texts.filter((text) => !others.includes(text)).map((text) => `${label}: ${what} ${text.slice(0, 200)}`);
  return [...report('missing', recorded, now), ...report('extra', now, recorded)];
}

/** Neither the order of the lines nor their white space counts. */
export function listingDifferences(recorded, now) {
  const compare = (label, ...sides) =>
    setDifferences(label, ...sides.map((items) => items?.map(({ text }) => oneLine(text))));
  if (recorded.markers) return setDifferences('markers', recorded.markers, now.markers);
  return [
    ...compare('listed at launch', recorded.listed.launch, now.listed.launch),
    ...Object.entries(now.listed.onRead).flatMap(([file, items]) =>
      compare(`listed on reading ${file}`, recorded.listed.onRead[file], items),
    ),
  ];
}

export default {
  program: 'claude',
  takes: (spec) => spec.listings === true || spec.markers === true,
  async record(spec, run) {
    const { interactive } = spec;
    const empty = (builtIn[interactive ? 'terminal' : 'print'] ??= run('listings-case.mjs', {
      ...EMPTY_PROJECT,
      interactive,
    }));
    return run('listings-case.mjs', { ...spec, builtIn: (await empty).expected.listed.launch });
  },
  differences: (recorded, now, spec) => [...differences(recorded, now, spec), ...listingDifferences(recorded, now)],
};
