// A `deskhand mcp` spoken to line by line, for what the official clients will not send.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { commandFor, program, until } from './stage.js';

export class RawClient {
  constructor(stage, { args = [], env = {}, command = commandFor(program, ['mcp', ...args]) } = {}) {
    this.process = spawn(...command, {
      env: { ...stage.env, ...stage.settings(), ...env },
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    stage.children.push(this.process);
    this.process.stdin.on('error', () => {});
    this.messages = [];
    this.lines = createInterface({ input: this.process.stdout });
    this.lines.on('line', (line) => this.messages.push(JSON.parse(line)));
    this.lastId = 0;
  }

  write(text) {
    this.process.stdin.write(text);
  }

  /** Returns the id. */
  send(method, params) {
    this.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++this.lastId, method, params })}\n`);
    return this.lastId;
  }

  notify(method, params) {
    this.write(`${JSON.stringify({ jsonrpc: '2.0', method, params })}\n`);
  }

  /** Takes the response with this id. */
  async response(id) {
    const position = () => this.messages.findIndex((message) => message.id === id) + 1;
    return this.messages.splice((await until(position, `the response to ${id}`)) - 1, 1)[0];
  }

  request(method, params) {
    return this.response(this.send(method, params));
  }

  /** The header of a tool's reply. */
  async call(name, args = {}) {
    const { result } = await this.request('tools/call', { name, arguments: args });
    return JSON.parse(result.content[0].text);
  }
}
