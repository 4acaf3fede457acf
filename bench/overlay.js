// What the overlay costs: time added to a click, processor time and memory.
import { readdirSync, readFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from '../scripts/driver/agent.js';
import { builds, Desktop, until } from '../scripts/driver/desktop.js';

const program = join(builds, 'linux/deskhand');
const ROUNDS = 16;
const CLICKS = 6;
const WATCH_MS = 4000;
// Longer than any fade, journey or ripple.
const REST_MS = 1000;

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** @param {string} path */
function readIfThere(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The process on this desktop whose command line matches. @param {Desktop} desktop @param {RegExp} command */
function findProcess(desktop, command) {
  const pid = readdirSync('/proc').find(
    (name) =>
      command.test(readIfThere(`/proc/${name}/cmdline`)) &&
      readIfThere(`/proc/${name}/environ`).includes(`CU_HOME=${desktop.env.CU_HOME}\0`),
  );
  if (!pid) throw new Error(`no process like ${command}`);
  return Number(pid);
}

/** Milliseconds on a processor, and times scheduled, of all its threads. @param {number[]} pids */
function usage(pids) {
  const total = { milliseconds: 0, wakeUps: 0 };
  for (const pid of pids) {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const [time, , runs] = readIfThere(`/proc/${pid}/task/${thread}/schedstat`).split(' ');
      total.milliseconds += Number(time) / 1e6;
      total.wakeUps += Number(runs ?? 0);
    }
  }
  return total;
}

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
  const list = () => desktop.agent.call('computer_list_windows');
  const { id } = await until(async () => (await list()).header.windows[0], 'the calculator');
  const resident = findProcess(desktop, /deskhand\0resident\0$/);
  const memory = () =>
    Number(/VmHWM:\s*(\d+)/.exec(readIfThere(`/proc/${resident}/status`))?.[1]) / 1024;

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
  for (const composited of [true, false]) {
    const desktop = await new Desktop(program).start();
    try {
      await measure(desktop, composited);
    } finally {
      await desktop.close();
    }
  }
}
