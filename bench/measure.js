// Statistics, tables, and what the system says a process uses.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { builds, Desktop } from '../scripts/driver/desktop.js';

export const program = join(builds, 'linux/deskhand');

/** @param {number[]} values @param {number} share */
export const percentile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** @param {number[]} values */
export const median = (values) => percentile(values, 0.5);

/** The median, and the 95th percentile in brackets. @param {number[]} values */
export const spread = (values) =>
  `${median(values).toFixed(1)} (${percentile(values, 0.95).toFixed(1)})`;

/** @param {() => unknown} work */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** @param {...unknown} cells */
export function row(...cells) {
  console.log(cells.map((cell, i) => (i ? `${cell}`.padStart(18) : `${cell}`.padEnd(44))).join(''));
}

/**
 * @template T
 * @param {(desktop: Desktop) => Promise<T>} work @param {Record<string, string>} [variables]
 */
export async function onDesktop(work, variables) {
  const desktop = await new Desktop(program, variables).start();
  try {
    return await work(desktop);
  } finally {
    await desktop.close();
  }
}

/** @param {number | string} pid @param {string} entry of /proc; "" if the process has gone */
export function readProc(pid, entry) {
  try {
    return readFileSync(`/proc/${pid}/${entry}`, 'utf8');
  } catch {
    return '';
  }
}

/** The process on this desktop whose command line matches. @param {Desktop} desktop @param {RegExp} command */
export function findProcess(desktop, command) {
  const pid = readdirSync('/proc').find(
    (name) =>
      command.test(readProc(name, 'cmdline')) &&
      readProc(name, 'environ').includes(basename(desktop.folder)),
  );
  if (!pid) throw new Error(`no process like ${command}`);
  return Number(pid);
}

/** @param {Desktop} desktop */
export const findResident = (desktop) => findProcess(desktop, /deskhand(\.exe)?\0resident\0/);

/** @param {number} pid @param {'VmHWM' | 'VmRSS' | 'RssAnon'} field */
export const megabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readProc(pid, 'status'))?.[1]) / 1024;

/** Milliseconds on a processor, and times scheduled, of all their threads. @param {number[]} pids */
export function usage(pids) {
  const total = { milliseconds: 0, wakeUps: 0 };
  for (const pid of pids) {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const [spent, , runs] = readProc(pid, `task/${thread}/schedstat`).split(' ');
      total.milliseconds += Number(spent) / 1e6;
      total.wakeUps += Number(runs ?? 0);
    }
  }
  return total;
}
