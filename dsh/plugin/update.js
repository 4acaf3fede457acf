// Tells the user of a newer version: once per version, asking the registry at most once a day.
import { exec } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { name, root, version } from '../launcher/package.js';

const DAY_MS = 24 * 3600 * 1000;

/** @param {string} file */
const readJson = (file) =>
  readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => ({}));

/** Whether the profile asked for this copy by version or tag, rather than by file or URL. */
async function cameFromRegistry() {
  const [profile, inside] = root.split(/[\\/]node_modules[\\/]/);
  const wanted = inside && (await readJson(join(profile, 'package.json'))).dependencies?.[name];
  return /^[\w^~<>=*][\w^~<>=*|. -]*$/.test(wanted ?? '') && !/\.(tgz|tar|gz)$/.test(wanted);
}

/** @param {AbortSignal} signal */
async function latestVersion(signal) {
  const registry =
    process.env.npm_config_registry ||
    (await promisify(exec)('npm config get registry', { signal, windowsHide: true })).stdout;
  const response = await fetch(`${registry.trim().replace(/\/$/, '')}/${name}/latest`, { signal });
  return response.ok ? String((await response.json()).version) : '';
}

/** Only a release counts, and only digits from the registry are ever shown. @param {string} latest */
function isNewer(latest) {
  const order = latest.localeCompare(version.split('-')[0], 'en', { numeric: true });
  return /^\d+\.\d+\.\d+$/.test(latest) && (order > 0 || (order === 0 && latest !== version));
}

/**
 * Resolves to the version that it has announced, if any. Rejects on any failure.
 * @param {AbortSignal} signal
 */
export async function announceUpdate(signal) {
  if (!(await cameFromRegistry())) return undefined;
  const file = join(process.env.DSH_HOME || join(homedir(), '.dsh'), `${name}-update.json`);
  const { checked, announced } = await readJson(file);
  const now = Date.now();
  if (Math.abs(now - checked) < DAY_MS) return undefined;
  // Before asking, so that a registry that fails is left alone for a day as well.
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify({ checked: now, announced }));
  const latest = await latestVersion(signal);
  if (!isNewer(latest) || latest === announced) return undefined;
  await writeFile(file, JSON.stringify({ checked: now, announced: latest }));
  console.error(`${name}: version ${latest} is available; this is ${version}`);
  return latest;
}
