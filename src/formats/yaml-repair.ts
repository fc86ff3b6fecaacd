const TOP_LEVEL_PAIR = /^([A-Za-z_-]+:[ \t]+)(\S.*)$/;
const YAML_PUNCTUATION = /[{}[\]*&#!|>%@`]|: /;

/** Claude Code's second try at invalid YAML. It keeps every line in its place. */
export function repairYaml(yaml: string, isValid: (yaml: string) => boolean): string {
  return yaml.replace(/^.+$/gm, (line) => {
    const [, key, rest] = TOP_LEVEL_PAIR.exec(line) ?? [];
    if (!key || !rest) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    const value = rest.trimEnd();
    const staysAsItIs =
      /^(".*"|'.*')$/.test(value) || !YAML_PUNCTUATION.test(value) || (value.startsWith('[') && isValid(value));
    return staysAsItIs ? line : key + JSON.stringify(value);
  });
}
