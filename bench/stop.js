// From the stop key to the last input, by the times that the application finds on its events.
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../scripts/driver/desktop.js';
import { median, onDesktop, row } from './measure.js';
import { Platform } from './platform.js';

const ROUNDS = 15;
/** The tool, its arguments, and the event which shows that it has begun. @type {[string, string, Record<string, unknown>, string][]} */
const INPUTS = [
  ['drag', 'drag', { from_x: 50, from_y: 60, to_x: 550, to_y: 350, duration_ms: 3000 }, 'down'],
  [
    'scrolls of 30 notches',
    'run_steps',
    { steps: Array(20).fill({ tool: 'scroll', x: 200, y: 200, scrollY: 3600 }) },
    'wheel',
  ],
  ['20,000 keys', 'type_text', { text: 'Abcdefghij'.repeat(2000), input_mode: 'keys' }, 'text'],
];

/** @param {Platform} platform @param {import('../scripts/driver/agent.js').Agent} agent @param {(typeof INPUTS)[0]} input @param {number} delay */
async function interrupt(platform, agent, [, tool, args, sign], delay) {
  const { fixture, window, close } = await platform.fixture(agent, 'canvas', {
    FIXTURE_TIMES: '1',
  });
  const action = agent.attempt(await agent.observe(window), tool, args);
  await fixture.waitFor({ event: sign });
  await sleep(delay);
  await platform.desktop.run('xdotool', ['key', 'Escape']);
  const reply = await action;
  if (reply.code !== 'STOPPED') throw new Error(`not stopped: ${reply}`);
  /** @param {Record<string, any>} event */
  const isStopKey = (event) => /^escape$/i.test(event.key);
  const { time } = await until(() => fixture.events('key').find(isStopKey), 'the key');
  const last = (await fixture.received('down', 'up', 'move', 'key', 'wheel'))
    .filter((event) => !isStopKey(event))
    .at(-1);
  await agent.asHost('resume');
  await close();
  return Math.max(0, last?.time - time);
}

export async function run() {
  row('milliseconds from Esc to the last input', 'median', `worst of ${ROUNDS}`);
  for (const wine of [false, true]) {
    await onDesktop(async (desktop) => {
      const platform = new Platform(desktop, wine);
      const agent = await platform.connect();
      for (const input of INPUTS) {
        const times = [];
        // A different moment each time.
        for (let i = 0; i < ROUNDS; i++) times.push(await interrupt(platform, agent, input, 7 * i));
        row(`${platform.name}: ${input[0]}`, median(times), Math.max(...times));
      }
      await agent.close();
    });
  }
}
