// The build for Linux, and the one for Windows in Wine, on a private desktop.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '../scripts/driver/agent.js';
import { builds, checkout, until } from '../scripts/driver/desktop.js';
import { Fixture } from '../scripts/driver/fixture.js';

/** @typedef {import('../scripts/driver/desktop.js').Desktop} Desktop */

/** The listed window whose title matches, once there is one. @param {Agent} agent @param {RegExp} title */
export function findWindow(agent, title) {
  /** @type {() => Promise<{id: string, pid: number} | undefined>} */
  const look = async () =>
    (await agent.call('computer_list_windows')).header.windows?.find((/** @type {any} */ window) =>
      title.test(window.title),
    );
  return until(look, `${title}`, 60_000);
}

export class Platform {
  /** @param {Desktop} desktop @param {boolean} wine */
  constructor(desktop, wine = false) {
    this.desktop = desktop;
    this.wine = wine;
    this.name = wine ? 'Wine' : 'Linux';
    this.env = { ...desktop.env, CU_HOME: this.path(desktop.env.CU_HOME) };
  }

  /** A Linux path as its programs spell it. @param {string} path */
  path(path) {
    return this.wine ? `Z:${path.replaceAll('/', '\\')}` : path;
  }

  /** @param {string} built a program in its build folder @param {string[]} args @returns {[string, string[]]} */
  command(built, args) {
    return this.wine
      ? [join(checkout, 'scripts/wine'), [join(builds, 'windows', `${built}.exe`), ...args]]
      : [join(builds, 'linux', built), args];
  }

  /** @param {...string} options of `deskhand mcp` */
  connect(...options) {
    const [command, args] = this.command('deskhand', ['mcp', ...options]);
    return new Agent({ command, args, env: this.env }).connect();
  }

  /** Opens this many small X windows on an empty desktop. @param {Agent} agent @param {number} count */
  async crowd(agent, count) {
    for (let i = 1; i <= count; i++)
      this.desktop.spawn('xmessage', ['-title', `Note ${i}`, 'A note']);
    const listed = async () => (await agent.call('computer_list_windows')).header.windows.length;
    await until(async () => (await listed()) === count, 'the windows');
  }

  /** @param {Agent} agent @param {string} name @param {Record<string, string>} [env] */
  async fixture(agent, name, env) {
    const log = join(mkdtempSync(join(this.desktop.folder, 'fixture-')), 'log');
    const fixture = new Fixture(log, `Fixture ${name}`);
    const child = this.desktop.spawn(
      ...this.command(`fixtures/${name}`, [this.path(log), fixture.title]),
      env,
    );
    const { id } = await findWindow(agent, new RegExp(fixture.title));
    const close = async () => {
      await this.desktop.end(child);
      await until(
        async () => (await agent.call('computer_get_window', { window: id })).code,
        'it to close',
      );
    };
    return { fixture, window: id, close };
  }
}
