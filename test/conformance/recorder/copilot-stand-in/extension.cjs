// Takes the place of Copilot Chat: sends chat requests to itself, and hands the recorder what VS Code attached to each.
// The model and the tool are never called. Without a `readFile` tool, VS Code sends no list of instructions to read on demand.
const net = require('node:net');
const { chat, commands, lm, Uri } = require('vscode');

const MODEL = {
  id: 'stand-in',
  name: 'Stand-in',
  family: 'stand-in',
  version: '1',
  maxInputTokens: 1e6,
  maxOutputTokens: 1e3,
  isDefault: true,
  capabilities: { toolCalling: true },
};
let references;

async function ask(file) {
  references = undefined;
  await commands.executeCommand('workbench.action.chat.newChat');
  await commands.executeCommand('workbench.action.chat.open', {
    mode: 'agent',
    query: 'hello',
    attachFiles: file ? [Uri.file(file)] : [],
    blockOnResponse: true,
  });
  if (!references) throw new Error(`no request arrived for ${file}`);
  return references.map(({ id, value }) => ({ id, value: value.path ?? value }));
}

async function askAll(files) {
  const requests = [];
  for (const file of files) requests.push(await ask(file));
  return { requests };
}

exports.activate = () => {
  lm.registerLanguageModelChatProvider('copilot', {
    provideLanguageModelChatInformation: () => [MODEL],
    provideLanguageModelChatResponse() {},
    provideTokenCount: () => 1,
  });
  lm.registerTool('standIn_readFile', { invoke() {} });
  chat.createChatParticipant('standIn', (request) => {
    ({ references } = request);
  });
  const { socket, files } = JSON.parse(process.env.RECORDER);
  askAll(files)
    .catch(({ stack }) => ({ error: stack }))
    .then((result) => net.connect(socket).end(JSON.stringify(result)));
};
