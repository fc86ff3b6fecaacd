import { ON_READ_CUT } from '../names';
import { type ClaudeConfig, variableOn } from './configuration';
import { topSetting } from './layers';

const SHORT_WINDOW = 200_000;
const LONG_WINDOW = 1_000_000;

/** Up to version 4.6. These have the long window only with `[1m]`, and more characters to a token. */
const OLDER_MODEL = /claude-(3-|(opus|sonnet|haiku)-4(-[0-6](?!\d)|-\d{8}|(?![-\d])))/i;

const chosenModel = (config: ClaudeConfig): unknown =>
  config.variable('ANTHROPIC_MODEL')?.value || topSetting(config.layers, 'model')?.value;

/** The size of the model's context as Claude Code reckons it in characters. Several of its budgets are shares of this. */
export function contextCharacters(config: ClaudeConfig, model = chosenModel(config)): number {
  const name = typeof model === 'string' ? model : '';
  const isOlder = !!name && OLDER_MODEL.test(name);
  const offersLongWindow = !isOlder || /\[1m\]/i.test(name);
  const isLong = offersLongWindow && !variableOn(config, 'CLAUDE_CODE_DISABLE_1M_CONTEXT');
  return (isLong ? LONG_WINDOW : SHORT_WINDOW) * (isOlder ? 4 : 3);
}

/** Where a file that loads on read is cut. */
export const onReadCharacters = (config: ClaudeConfig, model?: string): number =>
  Math.max(ON_READ_CUT.least, contextCharacters(config, model) * ON_READ_CUT.share);
