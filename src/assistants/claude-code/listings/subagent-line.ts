// The line of a subagent: `- name: description (Tools: …)`.
import { textFieldOf } from '../../../formats/verbatim-document';
import type { ClaudeLaunch } from '../launch';
import type { Definition } from './definition';
import type { Subagent } from './subagents';

const MEMORY_TOOLS = ['Write', 'Edit', 'Read'];

function toolsText({ autoMemory }: ClaudeLaunch, { tools, disallowedTools = [], memoryScope }: Subagent): string {
  const forMemory =
    tools && memoryScope && autoMemory.isOnForSubagents ? MEMORY_TOOLS.filter((it) => !tools.includes(it)) : [];
  const named = [...(tools ?? []), ...forMemory];
  const disallowed = new Set(disallowedTools);
  if (named.length) return named.filter((tool) => !disallowed.has(tool)).join(', ') || 'None';
  return disallowedTools.length ? `All tools except ${disallowedTools.join(', ')}` : 'All tools';
}

function descriptionOf({ document, plugin }: Definition): string {
  const description = textFieldOf(document, 'description') ?? '';
  if (!plugin) return description.replaceAll('\\n', '\n');
  const whenToUse = textFieldOf(document, 'when_to_use') ?? textFieldOf(document, 'when-to-use');
  return description.trim() || whenToUse?.trim() || `Agent from ${plugin.name} plugin`;
}

export const subagentLine = (launch: ClaudeLaunch, subagent: Subagent, definition: Definition): string =>
  `- ${subagent.name}: ${descriptionOf(definition)} (Tools: ${toolsText(launch, subagent)})`;

const TOOL_NAMES = { Skill: ['Skill'], Agent: ['Agent', 'Task'] };

/** Whether `subagent` has `tool`. `Agent(a, b)` gives it for those two alone. */
export function mayUse({ tools, disallowedTools = [] }: Subagent, tool: keyof typeof TOOL_NAMES, target = ''): boolean {
  const spellings = TOOL_NAMES[tool];
  if (disallowedTools.some((it) => spellings.includes(it))) return false;
  const gives = (written: string): boolean => {
    const [name = '', ...targets] = written.split(/[\s(),]+/).filter(Boolean);
    return spellings.includes(name) && (tool === 'Skill' || !targets.length || targets.includes(target));
  };
  return !tools || tools.some(gives);
}
