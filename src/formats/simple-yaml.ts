import type { YamlBlock, YamlKey, YamlString } from './memory-document';

const KEY = /^([A-Za-z][\w-]{0,99}):(?: +|$)/;
const ITEM = /^( *)- +/;
const QUOTED = /^(?:"[ !#-[\]-~\u00C0-\u1FFF\u3000-\uD7FF]*"|'[ -&(-~\u00C0-\u1FFF\u3000-\uD7FF]*')$/;
const PLAIN = /^[A-Za-z][\w ./*{},()@-]*$/;
const NOT_A_STRING = /^(?:true|false|null)$/i;

/**
 * Reads the plain keys and lists that nearly every rule has, and gives undefined for anything else.
 * Loading and warming up the YAML library would take longer than the rest of a cold start.
 */
export function parseSimpleYaml(yaml: string, offset: number): YamlBlock | undefined {
  const keys: YamlKey[] = [];
  let list: { strings: YamlString[]; indent?: string } | undefined;
  let lineStart = offset;
  for (const rawLine of yaml.split('\n')) {
    const start = lineStart;
    lineStart += rawLine.length + 1;
    const line = rawLine.endsWith('\r') ? rawLine.slice(0, -1) : rawLine;
    if (!line) continue;
    const key = KEY.exec(line);
    const item = key ? null : ITEM.exec(line);
    const lead = (key ?? item)?.[0];
    if (!lead || line.endsWith(' ')) return undefined;
    const written = line.slice(lead.length);
    const quoted = QUOTED.test(written);
    if (written && !quoted && !PLAIN.test(written)) return undefined;
    const span = { start: start + lead.length, end: start + line.length };
    const strings =
      !written || NOT_A_STRING.test(written) ? [] : [{ value: quoted ? written.slice(1, -1) : written, span }];
    if (key) {
      const name = key[1] ?? '';
      if (NOT_A_STRING.test(name)) return undefined;
      keys.push({ name, span: { start, end: start + name.length }, strings });
      list = written ? undefined : { strings };
    } else if (list && (list.indent ??= item?.[1]) === item?.[1]) list.strings.push(...strings);
    else return undefined;
  }
  return { status: 'valid', keys, tags: [] };
}
