name: Memory Stack
description: Marks instructions for coding assistants that do not work, and sums up what a pull request changes for them.
branding:
  icon: layers
  color: purple
inputs:
  working-directory:
    description: The folder that the assistant is started in.
    default: .
  fail-on:
    description: The lowest grade that fails the step. One of error, warning, information, hint and never.
    default: warning
  only-new:
    description: If true, only the findings that the pull request or the push brings.
    default: 'false'
runs:
  using: node24
  main: action/main.mjs
