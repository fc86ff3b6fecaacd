// What Claude Code may ask of a string in its settings or a plugin's files. The probe finds out which of these each key has.

interface StringFormat {
  /** Completes "must be …". */
  readonly wanted: string;
  accepts(text: string): boolean;
}

const matching = (wanted: string, pattern: RegExp): StringFormat => ({ wanted, accepts: (text) => pattern.test(text) });

export const STRING_FORMATS: Readonly<Record<string, StringFormat>> = {
  nonEmpty: { wanted: 'a string that is not empty', accepts: (text) => text !== '' },
  nonBlank: matching('a string that is not blank', /\S/),
  url: { wanted: 'a URL', accepts: (text) => URL.canParse(text) },
  webUrl: matching('an http or https URL', /^\s*https?:/i),
  secureUrl: matching('an https URL', /^\s*https:/i),
  absolutePath: matching('an absolute path', /^([\\/]|[a-z]:[\\/])/i),
  variableName: matching('the name of an environment variable', /^[a-z_]\w*$/i),
  plainName: matching('a name of letters, digits, - and _', /^[\w-]+$/),
  noSpaces: matching('a name without spaces', /^[^ ]+$/),
  fileName: matching('a name that is no path', /^(?!.*\.\.)[^\\/]+$/),
  filePath: matching('the path of a file', /(?<!\/)$/),
  starAtEnd: matching('a name with no * before its end', /^[^*]*\*?$/),
  withGroup: matching('a regular expression with a group', /\((?!\?[:=!])/),
  packageName: matching('the name of a package', /^(?![./~])(@[^\s/]+\/)?[^\s/]+$/),
  commit: matching('a full commit hash', /^[\da-f]{40}$/),
  sha256: matching('a SHA-256 hash', /^[\da-f]{64}$/i),
  pluginPath: matching('a path that starts with ./', /^\.\//),
  pluginFolder: matching('a path that starts with ./', /^\.(\/|$)/),
  markdownFile: matching('the path of a .md file', /\.md$/),
  jsonFile: matching('the path of a .json file', /\.json$/),
  typesFile: matching('the path of a .d.ts file', /\.d\.ts$/),
  serverFile: matching(
    'a .json, .mcpb or .dxt path that starts with ./, or a URL',
    /^(\.\/.*\.(json|mcpb|dxt)|[a-z]+:.*\.(mcpb|dxt))$/,
  ),
  extension: matching('a file extension with its dot', /^\../),
  pluginId: matching('a plugin, as name or name@marketplace', /^[a-z\d][\w.-]*(@[a-z\d][\w.-]*)?(@\^[^@]*)?$/i),
  idPart: matching('a name of letters, digits, ., - and _', /^[a-z\d][\w.-]*$/i),
  ascii: matching('a name in ASCII', /^[ -~]*$/),
  notDot: matching('a name that is no path', /^(?!\.$)/),
  noCommandLine: matching('a program without its arguments', /^(\/|[^ ]+$)/),
  monitorStart: matching('"always" or "on-skill-invoke:" and a skill', /^(always$|on-skill-invoke:.)/),
  permissionRule: matching('a rule such as Tool or Tool(content)', /^[^()]*(\(.*\))?$/s),
};
