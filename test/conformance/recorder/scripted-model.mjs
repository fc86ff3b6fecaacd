// Stands in for the model on loopback: answers with the scripted tool calls, then with "ok".
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';

function answer(response, model, call, turn) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', {
    message: { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage },
  });
  send('content_block_start', {
    index: 0,
    content_block: call
      ? { type: 'tool_use', id: `toolu_${turn}`, name: call.tool, input: {} }
      : { type: 'text', text: '' },
  });
  send('content_block_delta', {
    index: 0,
    delta: call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: 'ok' },
  });
  send('content_block_stop', { index: 0 });
  send('message_delta', { delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage });
  send('message_stop', {});
  response.end();
}

/** `needsTools` turns away the side requests of a terminal, such as the one for a title. */
export async function startModel({ needsTools = false } = {}) {
  let script = [];
  let requests = [];
  let turn = 0;
  const server = http.createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    const isTurn = body?.messages && (!needsTools || body.tools?.length);
    if (!isTurn || request.url.includes('count_tokens')) return response.writeHead(404).end('{}');
    answer(response, body.model, script[requests.push(body) - 1], ++turn);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Starts a new script, and returns the list that its requests are collected in. */
    play(calls) {
      script = calls;
      return (requests = []);
    },
    stop: () => server.close().closeAllConnections(),
  };
}
