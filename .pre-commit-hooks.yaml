- id: memory-stack
  name: Memory Stack
  description: Finds instructions for Claude Code that silently do not work.
  entry: memory-stack check --quiet
  language: node
  # Moving or deleting any file can leave a rule with nothing to match.
  always_run: true
  pass_filenames: false
