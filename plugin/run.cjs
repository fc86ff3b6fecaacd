// Runs the command line that the build puts beside this file. Its syntax is old, so that an old Node.js gets this far.
const fs = require('fs');
const path = require('path');

const COMMAND_LINE = path.join(__dirname, 'dist', 'cli.js');

function whyItCannotRun() {
  if (parseInt(process.versions.node, 10) < 20)
    return `it needs Node.js 20.19 or later, and the PATH has ${process.version}.`;
  if (!fs.existsSync(COMMAND_LINE))
    return (
      'this copy is only its source. Run "claude plugin marketplace remove memory-stack". ' +
      'Then run "Memory Stack: Install Claude Code Plugin" in VS Code, or run "npm ci" in a clone and add that folder as the marketplace.'
    );
  return undefined;
}

const command = process.argv[2];
const reason = whyItCannotRun();
const message = `The Memory Stack plugin is off: ${reason}`;

if (command === 'session-start') {
  if (reason) console.log(JSON.stringify({ systemMessage: message }));
} else if (!reason) {
  require(COMMAND_LINE);
} else if (command !== 'hook') {
  // A hook stays silent, since the start of the session has said it.
  console.error(message);
  process.exitCode = 2;
}
