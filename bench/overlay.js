// What the overlay costs: time added to a click, processor time and memory.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from '../scripts/driver/agent.js';
import {
  findProcess,
  findResident,
  median,
  megabytes,
  onDesktop,
  program,
  usage,
} from './measure.js';
import { findWindow } from './platform.js';

/** @typedef {import('../scripts/driver/desktop.js').Desktop} Desktop */

const ROUNDS = 16;
const CLICKS = 6;
const WATCH_MS = 4000;
// Longer than any fade, journey or ripple.
const REST_MS = 1000;

/** @param {number} resident @param {number[]} display the X server and the compositor */
async function watchProcessor(resident, display) {
  await sleep(REST_MS);
  const before = [usage([resident]), usage(display)];
  await sleep(WATCH_MS);
  const after = [usage([resident]), usage(display)];
  const [own, others] = after.map(({ milliseconds }, i) =>
    ((100 * (milliseconds - before[i].milliseconds)) / WATCH_MS).toFixed(2),
  );
  const wakeUps = after[0].wakeUps - before[0].wakeUps;
  return `${own}% of a core, ${wakeUps} wake-ups in ${WATCH_MS / 1000} s; the display ${others}%`;
}

/** @param {Desktop} desktop @param {boolean} shown */
function connect(desktop, shown) {
  const home = join(desktop.folder, `overlay-${shown}`);
  mkdirSync(home);
  const settings = { showOverlay: shown, fx: { overlay: shown } };
  writeFileSync(join(home, 'config.json'), JSON.stringify(settings));
  const env = { ...desktop.env, CU_HOME: home };
  return new Agent({ command: program, args: ['mcp'], env }).connect();
}

/** @param {Agent} agent @param {string} window */
async function timeClicks(agent, window) {
  let state = await agent.observe(window);
  // So that the other agent's overlay has gone, or this one's has come.
  await sleep(300);
  const times = [];
  for (let i = 0; i < CLICKS; i++) {
    state = await agent.click(state, 'button', i % 2 ? '7' : '3');
    times.push(state.milliseconds);
  }
  await agent.click(state, 'button', 'AC');
  return times;
}

/** @param {Desktop} desktop @param {boolean} composited */
async function measure(desktop, composited) {
  const display = [findProcess(desktop, /^\S*Xvfb\0/)];
  if (composited) display.push(Number(desktop.spawn('xcompmgr').pid));
  desktop.spawn('galculator');
  const { id } = await findWindow(desktop.agent, /galculator/);
  const resident = findResident(desktop);
  const memory = () => megabytes(resident, 'VmHWM');

  const [off, on] = [await connect(desktop, false), await connect(desktop, true)];
  await timeClicks(off, id);
  const memoryWithout = memory();
  /** @type {number[][]} */
  const [without, withIt] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(...(await timeClicks(off, id)));
    withIt.push(...(await timeClicks(on, id)));
  }
  const [bare, full] = [median(without), median(withIt)];
  console.log(composited ? 'Overlay, with xcompmgr' : 'Overlay, with no compositor');
  console.log(
    `  added to a click: ${(full - bare).toFixed(1)} ms ` +
      `(${full.toFixed(1)} on, ${bare.toFixed(1)} off; medians of ${without.length})`,
  );
  console.log(
    `  ${composited ? 'breathing' : 'shown'}: ${await watchProcessor(resident, display)}`,
  );
  await Promise.all([on.close(), off.close()]);
  console.log(`  hidden: ${await watchProcessor(resident, display)}`);
  console.log(
    `  the resident's peak memory: ${memory().toFixed(1)} MB (${memoryWithout.toFixed(1)} without)`,
  );
}

export async function run() {
  for (const composited of [true, false])
    await onDesktop((desktop) => measure(desktop, composited));
}
