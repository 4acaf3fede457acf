// Ending a call from outside, and knowing when the resident has heard of it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './stage.js';

/** How each is brought about, and the code that the call then ends with. */
export const INTERRUPTIONS = {
  'the stop key': {
    code: 'STOPPED',
    cause: (caller, shifty) => shifty.pressAsPerson(caller.stopKey),
  },
  '`deskhand stop`': { code: 'STOPPED', cause: ({ stage }) => stage.deskhand(['stop']) },
  'a cancel': { code: 'CANCELLED', cause: (caller) => caller.cancel() },
  'the death of the client': { code: 'CANCELLED', cause: (caller) => caller.kill() },
};

/** A client whose calls are followed in its audit log, since some get no reply. */
export class Caller {
  /** Unlike Escape, the stop key F9 does nothing to a drag. */
  static async connect(stage, { tools = 'window', stopKey = 'F9', ...settings } = {}) {
    const home = stage.scratch();
    const env = stage.settings({ tools, stopKey, ...settings }, home);
    const agent = await stage.connect({ env });
    return Object.assign(new Caller(), { stage, agent, home, tools, stopKey, alive: true });
  }

  audit() {
    const path = join(this.home, 'audit/computer-use.jsonl');
    const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  /** Sends a call, and gives a function that waits for the line of its end. */
  #send(name, args, signal) {
    const written = this.audit().length;
    this.agent.call(name, args, { signal }).catch(() => {});
    const line = () => this.audit().find(({ method }, i) => i >= written && method === name);
    return () => until(line, `the end of ${name}`);
  }

  /** Returns once the calls so far have gone to the resident: they go in order, as this one does. */
  async flush() {
    const controller = new AbortController();
    const name = this.tools === 'app' ? 'get_app_state' : 'computer_get_window';
    const ended = this.#send(name, {}, controller.signal);
    await this.agent.client.ping();
    controller.abort();
    await ended();
  }

  /** Sends a call to be interrupted, and behind it a sentinel, which the same interruption ends. */
  async start(name, args) {
    this.controllers = [new AbortController(), new AbortController()];
    const [own, sentinel] = this.controllers.map(({ signal }) => signal);
    this.ended = this.#send(name, args, own);
    this.heard = this.#send(
      this.tools === 'app' ? 'list_apps' : 'computer_list_windows',
      {},
      sentinel,
    );
    await this.flush();
  }

  cancel() {
    for (const controller of this.controllers) controller.abort();
  }

  kill() {
    this.alive = false;
    process.kill(this.agent.transport.pid, 'SIGKILL');
  }

  /** Returns once the resident knows of it. */
  async interrupt(how, shifty) {
    await INTERRUPTIONS[how].cause(this, shifty);
    await this.heard();
  }

  /** The input that reached the fixture, but for the person's stop key. */
  async input(shifty) {
    const lines = await shifty.input();
    return lines.filter(
      (line) => !(line.startsWith('keydown') && line.endsWith(` ${this.stopKey}`)),
    );
  }
}
