// The known settings keys, with the values that Claude Code was seen to accept. Any other value voids the file.
import { isRecord, valueAt } from '../../../base/collections';

export interface Expectation {
  readonly wanted: string;
  accepts(value: unknown): boolean;
}

const isString = (value: unknown): boolean => typeof value === 'string';
const isStringList = (value: unknown): boolean => Array.isArray(value) && value.every(isString);
const expect = (wanted: string, accepts: (value: unknown) => boolean): Expectation => ({ wanted, accepts });
const oneOf = (...choices: string[]): Expectation =>
  expect(`one of ${choices.join(', ')}`, (value) => choices.includes(value as string));

function isHook(hook: unknown): boolean {
  const needed = valueAt(
    { command: 'command', prompt: 'prompt', agent: 'prompt', http: 'url', mcp_tool: 'tool' },
    String(valueAt(hook, 'type')),
  );
  return typeof needed === 'string' && isString(valueAt(hook, needed));
}

function isHookGroup(group: unknown): boolean {
  const hooks = valueAt(group, 'hooks');
  return Array.isArray(hooks) && hooks.every(isHook);
}

const GROUPS: readonly (readonly [Expectation, string])[] = [
  [
    expect('a string', isString),
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport
    claudeMd gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle plansDirectory pluginTrustMessage
    prUrlTemplate attribution.commit attribution.pr`,
  ],
  [
    expect('true or false', (value) => typeof value === 'boolean'),
    `agentPushNotifEnabled alwaysThinkingEnabled autoCompactEnabled
    autoMemoryEnabled autoScrollEnabled awaySummaryEnabled disableAllHooks fastMode includeCoAuthoredBy includeGitInstructions
    prefersReducedMotion promptSuggestionEnabled respectGitignore showClearContextOnPlanAccept showThinkingSummaries
    showTurnDuration spinnerTipsEnabled syntaxHighlightingDisabled terminalProgressBarEnabled verbose voiceEnabled sandbox.enabled`,
  ],
  [
    expect('true or false', (value) => typeof value === 'boolean' || value === null),
    `allowManagedHooksOnly
    allowManagedMcpServersOnly allowManagedPermissionRulesOnly channelsEnabled disableAgentView disableBundledSkills
    disableRemoteControl disableSkillShellExecution disableWorkflows enableAllProjectMcpServers fastModePerSessionOptIn
    fileCheckpointingEnabled skipDangerousModePermissionPrompt skipWebFetchPreflight useAutoModeDuringPlan`,
  ],
  [
    expect('a list of strings', isStringList),
    `claudeMdExcludes allowedHttpHookUrls availableModels companyAnnouncements
    fallbackModel httpHookAllowedEnvVars permissions.additionalDirectories sandbox.excludedCommands`,
  ],
  [
    expect('a list of strings', (value) => isString(value) || isStringList(value)),
    'disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID',
  ],
  [
    expect('a list', Array.isArray),
    'permissions.allow permissions.deny permissions.ask allowedChannelPlugins sshConfigs',
  ],
  [
    expect('an object', isRecord),
    `autoMode enabledPlugins env modelOverrides permissions pluginConfigs sandbox skillOverrides voice
    worktree sandbox.network spinnerVerbs pluginConfigs.*`,
  ],
  [expect('an object or false', (value) => isRecord(value) || typeof value === 'boolean'), 'attribution'],
  [expect('true or false', (value) => typeof value === 'boolean' || isStringList(value)), 'enabledPlugins.*'],
  [expect('a whole number above 0', (value) => Number.isInteger(value) && Number(value) > 0), 'cleanupPeriodDays'],
  [
    expect('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1),
    'feedbackSurveyRate',
  ],
  [
    expect(
      'an object with "type": "command" and a "command"',
      (value) => valueAt(value, 'type') === 'command' && isHook(value),
    ),
    'statusLine fileSuggestion',
  ],
  [
    expect(
      'a list of groups, each with a list of complete "hooks"',
      (value) => value === null || (Array.isArray(value) && value.every(isHookGroup)),
    ),
    'hooks.PreToolUse hooks.PermissionRequest',
  ],
  [
    oneOf('default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'),
    'permissions.defaultMode',
  ],
  [oneOf('disable'), 'permissions.disableBypassPermissionsMode'],
  [oneOf('stable', 'latest', 'rc'), 'autoUpdatesChannel'],
  [oneOf('bash', 'powershell'), 'defaultShell'],
  [oneOf('default', 'fullscreen'), 'tui'],
];

export interface WrongValue {
  readonly keys: readonly string[];
  readonly wanted: string;
}

export function findWrongValues(settings: Record<string, unknown>): WrongValue[] {
  return GROUPS.flatMap(([expectation, names]) =>
    names.split(/\s+/).flatMap((name) => {
      const [first = '', second] = name.split('.');
      const parent = settings[first];
      const keyPaths =
        second === '*' ? Object.keys(isRecord(parent) ? parent : {}).map((key) => [first, key]) : [name.split('.')];
      return keyPaths
        .filter((keys) => valueAt(settings, ...keys) !== undefined && !expectation.accepts(valueAt(settings, ...keys)))
        .map((keys) => ({ keys, wanted: expectation.wanted }));
    }),
  );
}
