// Text that only looks like a secret: a placeholder, or the login of a local development database.

const LOGIN = /^[\w+:]+:\/\/[^:/\s]*:(?<password>[^/\s]*)@(?<host>\[[\da-f:]*\]|[\w.-]*)/i;

const THIS_MACHINE = /^(localhost|.+\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal)\.?$/i;

/** A container's name, such as `db`, or a domain that only a developer's network knows. */
const DEVELOPMENT_HOST = /^([\w-]*|[\w.-]+\.(test|docker)|[\w-]*\.local)\.?$/i;

/** Such as `app_dev_pw`, `Password1` or `secret123`, as opposed to a generated one. */
const PLAIN_WORDS = /^[A-Za-z]?[a-z]*\d{0,4}([_.-][a-z]+\d{0,4}){0,5}!?$/;

const BLANK_WORD = /(^|[\W_])(your|example|placeholder|dummy|fake|redacted|change_?me)([\W_]|$)/i;
const BLANK_MARK = /x{6}|\*{3}|\.{3}|…/i;
/** As in `T00/B00/XXX`, where a real address has its token. */
const BLANK_STEP = /\/(x{3,}|0{3,})$/i;
const VARIABLE = /^["']?([<[{$%]\S*[>\]}%]|\$[A-Z_]+|[A-Z]+(_[A-Z]+)+)[`"']?$/;
const WORD_FOR_IT = /^(my_?|db_?)?(pass(wd|word)?|pwd?|secret|token)$/i;

const isBlank = (value: string): boolean =>
  [BLANK_WORD, BLANK_MARK, BLANK_STEP, VARIABLE, WORD_FOR_IT].some((pattern) => pattern.test(value));

/** `match` is the text that was taken for a secret. */
export function isStandIn(match: string): boolean {
  const { password, host = '' } = LOGIN.exec(match)?.groups ?? {};
  if (password !== undefined) {
    return THIS_MACHINE.test(host) || isBlank(password) || (DEVELOPMENT_HOST.test(host) && PLAIN_WORDS.test(password));
  }
  if (match.startsWith('-----BEGIN')) return false;
  // After `_authToken=`, the match runs to the end of the line.
  const [value = ''] = match.replace(/^_authToken=/, '').split(/\s/, 1);
  return isBlank(value);
}
