// A model that follows a script, on loopback. It also stands in for every other service of DSH's.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { readReply } from './job.js';

const partsOf = ({ content }) =>
  typeof content === 'string' ? [{ text: content }] : (content ?? []);

/** What has been added to the conversation since the model last spoke. */
function news({ messages }) {
  const added = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const [{ text }] = partsOf(added.find(({ role }) => role === 'tool'));
  const urls = added.flatMap(partsOf).flatMap((part) => part.image_url?.url ?? []);
  return readReply(
    text,
    urls.map((url) => Buffer.from(url.split(',')[1], 'base64')),
  );
}

function say(response, delta) {
  const choice = { delta, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
}

export class Model {
  #server = createServer((request, response) => this.#serve(request, response));
  #calls = 0;
  /** The paths of requests that were not for the model. */
  others = [];

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** Plays the next turn. `script(call, firstRequest)` calls tools, and the turn ends with it. */
  async play(script) {
    let [body, response] = await once(this.#server, 'prompt');
    const call = async (name, args = {}) => {
      const request = { name, arguments: JSON.stringify(args) };
      const next = once(this.#server, 'prompt');
      say(response, {
        tool_calls: [{ index: 0, id: `call${++this.#calls}`, type: 'function', function: request }],
      });
      [body, response] = await next;
      return news(body);
    };
    try {
      await script(call, body);
    } finally {
      say(response, { content: 'Finished.' });
    }
  }

  async #serve(request, response) {
    if (!request.url.endsWith('/chat/completions')) {
      this.others.push(request.url);
      return response.writeHead(404).end();
    }
    const body = await json(request);
    if (body.tools) this.#server.emit('prompt', body, response);
    else say(response, { content: 'A title' });
  }
}
