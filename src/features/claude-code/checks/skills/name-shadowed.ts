import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import type { Candidate } from '../../../../assistants/claude-code/listings/definition';
import { kindNoun } from '../../../../model/stack-words';
import type { ClaudeCheck } from '../check';
import { atKey, ownDefinitions } from './definitions';

/** A project may replace the user's definition, and a package its repository's: that is what the order is for. */
function isOverride({ disk, configDir, managedDir }: ClaudeLaunch, loser: Candidate, winner: string): boolean {
  const { paths } = disk;
  const ownerOf = (path: string): string | undefined =>
    paths.lineage(path).findLast((it) => paths.name(it) === '.claude' || paths.same(it, configDir));
  const isFromOutside = paths.contains(configDir, winner) || paths.contains(managedDir, winner);
  return !isFromOutside && ownerOf(winner) !== ownerOf(loser.path);
}

const LONGEST_WRAPPER = 400;

/** Such a command serves older versions and other tools. Nothing is lost when the skill wins. */
function onlyCallsSkill({ kind, name, document }: Candidate, winner: string): boolean {
  if (kind !== 'command' || !document || !winner.endsWith('SKILL.md')) return false;
  const body = document.source.slice(document.bodyStart).trim();
  const namesSkill = body.includes(`/${name}`) || (/skill/i.test(body) && body.includes(name));
  const invokesSkill = namesSkill && /\bSkill tool\b|^Invoke the \S+ skill\b/m.test(body);
  return invokesSkill || body.includes(`${name}/SKILL.md`) || (namesSkill && body.length <= LONGEST_WRAPPER);
}

export const nameShadowed: ClaudeCheck = {
  code: 'name-shadowed',
  grade: 'information',
  summary: 'Another skill, command or subagent has this name, so this one is never used.',
  help: "Rename or remove one of them; see [which one wins](skills.md#where-they-come-from). Deliberate overrides, such as a project's subagent that replaces yours, are not reported.",
  fixes: [],
  async find(input) {
    const { launch, names } = input;
    return (await ownDefinitions(input)).flatMap((item) => {
      if (item.cause?.kind !== 'shadowed' || isOverride(launch, item, item.cause.by)) return [];
      if (onlyCallsSkill(item, item.cause.by)) return [];
      const message = `This ${kindNoun(item.kind)} is never used: ${names.path(item.cause.by)} is named ${item.name} too, and wins.`;
      return { ...atKey(item, 'name'), message, decision: { key: `${item.kind} ${names.paths.parent(item.path)}` } };
    });
  },
};
