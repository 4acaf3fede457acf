// Every tool through every interface, on a small form or a large one.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../scripts/driver/desktop.js';
import { median, onDesktop, program, row } from './measure.js';
import { Platform } from './platform.js';
import { checked, useAppSet, useWindowSet } from './round.js';

/** @typedef {import('./round.js').Call} Call */
/** @typedef {(platform: Platform, set: string, atEnd: (end: () => unknown) => void) => Promise<Call>} Interface */

const ROUNDS = 8;
const LARGE = {
  screen: '3840x2160',
  rows: 10_000,
  windows: 100,
  range: 'A9001:A10000',
  text: 'word 你好 '.repeat(2500),
};

/** @type {Interface} */
async function overMcp(platform, set, atEnd) {
  const agent = await platform.connect('--tools', set);
  atEnd(() => agent.close());
  return async (name, args) => {
    const { content } = /** @type {any} */ (await agent.client.callTool({ name, arguments: args }));
    return { header: JSON.parse(content[0].text) };
  };
}

/** @type {Interface} */
async function overCommandLine(platform) {
  return async (tool, args) => {
    const { stdout } = await platform.desktop.run(program, ['call', tool, JSON.stringify(args)]);
    return { header: JSON.parse(stdout.split('\n')[0]) };
  };
}

/** Among DSH's own services, as its tests have it. @type {Interface} */
async function overPlugin({ desktop }, set, atEnd) {
  const folder = join(desktop.folder, 'node_modules/deskhand');
  for (const part of ['dsh', 'package.json'])
    cpSync(join(checkout, part), join(folder, part), { recursive: true });
  if (set === 'window')
    symlinkSync(
      `${process.env.DESKHAND_DSH_HOST}/node_modules/@deepseek-ai`,
      join(folder, '../@deepseek-ai'),
    );
  Object.assign(process.env, desktop.env, {
    DESKHAND_ENGINE: program,
    TEST_PACKAGE: folder,
    TEST_FOLDER: desktop.folder,
  });
  const { embed } = await import(join(checkout, 'tests/dsh/support/embedded.js'));
  return (await embed({ after: atEnd, signal: new AbortController().signal }, { tools: set })).call;
}

/**
 * Each tool's median.
 * @param {boolean} large @param {boolean} wine @param {Interface} open
 * @param {boolean} [counting] the calls that reach the application, in place of milliseconds
 */
function measure(large, wine, open, counting) {
  return onDesktop(
    async (desktop) => {
      const platform = new Platform(desktop, wine);
      const agent = await platform.connect();
      // Wine would not see these.
      if (large && !wine) await platform.crowd(agent, LARGE.windows - 1);
      const { fixture, window } = await platform.fixture(
        agent,
        'form',
        large ? { FORM_ROWS: `${LARGE.rows}` } : {},
      );
      let form = await agent.observe(window);
      if (large)
        form = await agent.act(form, 'secondary_action', { element_index: 0, action: 'maximize' });
      const countCalls = async () => (
        await fixture.command('calls'),
        fixture.events('calls').at(-1)?.count
      );
      /** @type {Record<string, number[]>} */
      const figures = {};
      /** @type {(() => unknown)[]} */
      const ends = [() => agent.close()];
      /** @param {string} set @returns {Promise<Call>} */
      const openMeasured = async (set) => {
        const call = await open(platform, set, (end) => ends.push(end));
        return async (tool, args) => {
          if (counting) await countCalls();
          const start = performance.now();
          const reply = await call(tool, args);
          (figures[tool] ??= []).push(counting ? await countCalls() : performance.now() - start);
          return reply;
        };
      };
      const rounds = [...Array(counting ? 2 : large ? 3 : ROUNDS).keys()];
      const load = large ? LARGE : {};
      const windowSet = await openMeasured('window');
      for (const round of rounds) await useWindowSet(windowSet, form, round, load);
      const appSet = await openMeasured('app');
      for (const round of rounds) await useAppSet(appSet, form, round, load);
      // Last, since these cover the form and end observations.
      for (let left = rounds.length; left > 0; left--) {
        await checked(windowSet)('computer_launch_app', { app: wine ? 'notepad' : 'galculator' });
        await checked(windowSet)('computer_stop', {});
        await agent.asHost('resume');
      }
      for (const end of ends) await end();
      return Object.fromEntries(
        Object.entries(figures).map(([tool, values]) => [tool, median(values)]),
      );
    },
    large ? { CU_VIRTUAL_SIZE: LARGE.screen } : {},
  );
}

/** @param {string} [size] */
export async function run(size) {
  if (size && size !== 'large') throw new Error(`the only size is large, not ${size}`);
  const large = Boolean(size);
  const columns = {
    MCP: await measure(large, false, overMcp),
    'deskhand call': await measure(large, false, overCommandLine),
    'Wine, MCP': await measure(large, true, overMcp),
    'calls into app': await measure(large, true, overMcp, true),
    // Last, since it changes this process's variables.
    DSH: await measure(large, false, overPlugin),
  };
  row('milliseconds, medians', ...Object.keys(columns));
  for (const tool of Object.keys(columns.MCP))
    row(tool, ...Object.values(columns).map((column) => column[tool].toFixed(0)));
}
