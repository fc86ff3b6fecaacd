// The edits that people wait for.
import fs from 'node:fs';
import { medians, processTime, reportTimes } from './measuring.mjs';

const ruleFile = (where, index) => where.at(`.claude/rules/rule-${index}.md`);

/** Puts `./` before a pattern in so many rules, and times the `check --fix` that takes it out again. */
function fixTime(where, cli, fixes, rounds) {
  const files = Array.from({ length: fixes }, (_, index) => ruleFile(where, index * 5));
  const texts = files.map((file) => fs.readFileSync(file, 'utf8'));
  const breakRules = () => files.forEach((file, index) => fs.writeFileSync(file, texts[index].replace('- "', '- "./')));
  const check = () => {
    breakRules();
    return processTime(where, cli, 'check')();
  };
  const fix = () => {
    const time = processTime(where, cli, 'check', '--fix')();
    const left = files.filter((file, index) => fs.readFileSync(file, 'utf8') !== texts[index]);
    if (left.length) throw new Error(`check --fix left ${left.length} rules as they were.`);
    return time;
  };
  return medians(rounds, check, fix).reverse();
}

export function edits({ cli, project, probe, usual, monorepos }) {
  reportTimes('check --fix with 20 fixes / check', fixTime(project(usual), cli, 20, 11), 2);
  reportTimes('The same with 300 fixes on 1,500 rules', fixTime(project({ ...usual, rules: 1500 }), cli, 300, 3), 3);

  const planTime = (where, name) => () => probe(where, name).milliseconds;
  const renames = medians(5, ...monorepos().map((where) => planTime(where, 'rename')));
  reportTimes('Renaming the top folder, 1,500 rules and packages / a tenth', renames, 8);

  const where = project(usual);
  fs.appendFileSync(where.at('CLAUDE.md'), '\n## Handlers\n\nKeep them small.\n');
  const times = medians(11, planTime(where, 'extract'), processTime(where, cli, 'check'));
  reportTimes('Planning Extract to Rule / cold check', times, 0.25);
}
