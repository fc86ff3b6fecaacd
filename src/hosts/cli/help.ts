export const HELP = `Shows what Claude Code loads as memory, and why.

Usage:
  memory-stack explain [file] [--add-dir DIR]... [--agent NAME | --compacted] [--json] [--text]
      What loads at launch and when Claude reads the file, and why the rest does not.
      --text adds the text that Claude gets.
  memory-stack check [--json | --sarif] [--max-launch-tokens N]
      Finds instructions that silently do not work. Exits 1 on a warning or an error.
  memory-stack diff <revision> [--json]
      Which folders gain or lose which instructions since a git revision.
  memory-stack observed [--json]
      What the project's conversations really loaded, from Claude Code's transcripts.

Options:
  --cwd DIR       The folder that Claude Code is launched in; other paths are relative to it (default: .)
  -h, --help
  -v, --version

Wrong use exits 2.`;
