// A program from tests/fixtures. It logs what it receives, and obeys commands in a file.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { until } from './desktop.js';

/** @typedef {Record<string, any>} Event */

export class Fixture {
  /** @param {string} log @param {string} title */
  constructor(log, title) {
    this.log = log;
    this.title = title;
  }

  /** Everything logged so far, or only events of these kinds. @param {...string} kinds @returns {Event[]} */
  events(...kinds) {
    const lines = existsSync(this.log) ? readFileSync(this.log, 'utf8').split('\n') : [];
    const events = lines.slice(0, -1).map((line) => JSON.parse(line));
    return kinds.length ? events.filter(({ event }) => kinds.includes(event)) : events;
  }

  /** The first event that has these fields, once there is one. @param {Event} fields */
  waitFor(fields) {
    /** @param {Event} event */
    const fits = (event) => Object.entries(fields).every(([key, value]) => event[key] === value);
    return until(() => this.events().find(fits), JSON.stringify(fields));
  }

  /**
   * Returns when it has been carried out, and so when all earlier input has been logged.
   * @param {string} text
   */
  async command(text) {
    const done = this.events('done').length;
    writeFileSync(`${this.log}.tmp`, text);
    renameSync(`${this.log}.tmp`, `${this.log}.cmd`);
    await until(() => this.events('done').length > done, `the fixture to ${text}`);
  }

  /** The events of these kinds, once it has handled all that was sent to it. @param {...string} kinds */
  async received(...kinds) {
    await this.command(`title ${this.title}`);
    return this.events(...kinds);
  }

  /** The input that has reached it: what it logs when nothing has been sent is empty. */
  input() {
    return this.received('down', 'up', 'key', 'text', 'paste', 'wheel', 'clicked', 'changed');
  }

  /** The last value that a control of the form reported. @param {string} name */
  async value(name) {
    return (await this.received('changed')).filter((event) => event.name === name).at(-1)?.value;
  }
}
