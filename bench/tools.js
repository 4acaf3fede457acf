// Every tool through every interface, on a small form.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../scripts/driver/desktop.js';
import { median, onDesktop, program, row } from './measure.js';
import { Platform } from './platform.js';
import { useAppSet, useWindowSet } from './round.js';

/** @typedef {import('./round.js').Call} Call */
/** @typedef {(platform: Platform, set: string, atEnd: (end: () => unknown) => void) => Promise<Call>} Interface */

const ROUNDS = 8;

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
 * @param {boolean} wine @param {Interface} open
 * @param {boolean} [counting] the calls that reach the application, in place of milliseconds
 */
function measure(wine, open, counting) {
  return onDesktop(async (desktop) => {
    const platform = new Platform(desktop, wine);
    const agent = await platform.connect();
    const { fixture, window } = await platform.fixture(agent, 'form');
    const form = await agent.observe(window);
    const countCalls = async () => (
      await fixture.command('calls'),
      fixture.events('calls').at(-1)?.count
    );
    /** @type {Record<string, number[]>} */
    const figures = {};
    /** @type {(() => unknown)[]} */
    const ends = [() => agent.close()];
    for (const [set, use] of Object.entries({ window: useWindowSet, app: useAppSet })) {
      const call = await open(platform, set, (end) => ends.push(end));
      /** @type {Call} */
      const measured = async (tool, args) => {
        if (counting) await countCalls();
        const start = performance.now();
        const reply = await call(tool, args);
        (figures[tool] ??= []).push(counting ? await countCalls() : performance.now() - start);
        return reply;
      };
      for (let round = 0; round < (counting ? 2 : ROUNDS); round++)
        await use(measured, form, round);
    }
    for (const end of ends) await end();
    return Object.fromEntries(
      Object.entries(figures).map(([tool, values]) => [tool, median(values)]),
    );
  });
}

export async function run() {
  const columns = {
    MCP: await measure(false, overMcp),
    'deskhand call': await measure(false, overCommandLine),
    'Wine, MCP': await measure(true, overMcp),
    'calls into app': await measure(true, overMcp, true),
    // Last, since it changes this process's variables.
    DSH: await measure(false, overPlugin),
  };
  row(`milliseconds, medians of ${ROUNDS}`, ...Object.keys(columns));
  for (const tool of Object.keys(columns.MCP))
    row(tool, ...Object.values(columns).map((column) => column[tool].toFixed(0)));
}
