// Builds the Linux engine from the package's sources, once, into the user's cache. The package's
// own folder may be read-only.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { cureForBuild } from './cures.js';
import { root, version } from './package.js';
import { run } from './run.js';

const STEP_MS = 300_000;

/** @param {string} path within the package @returns {string[]} */
function filesIn(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((entry) => filesIn(join(path, entry)));
}

// Two commits can have one version number.
function hashOfSources() {
  const hash = createHash('sha256');
  for (const file of ['CMakeLists.txt', 'cmake', 'src'].flatMap(filesIn))
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest('hex').slice(0, 12);
}

/** @param {string} folder */
async function compile(folder) {
  const generator = (await run('ninja', ['--version'], STEP_MS)).failure ? [] : ['-G', 'Ninja'];
  const options = ['-S', root, '-B', folder, '-DCMAKE_BUILD_TYPE=Release', ...generator];
  const configured = await run('cmake', options, STEP_MS);
  if (configured.failure) {
    const complaint = /^CMake Error.*(\n .*){0,2}/m.exec(configured.output)?.[0];
    const cause = complaint?.replace(/\s+/g, ' ') ?? `cmake: ${configured.failure}`;
    throw new Error(
      `the engine has to be built, and a tool or library is missing (${cause}).\n${cureForBuild()}`,
    );
  }
  const built = await run('cmake', ['--build', folder, '-j', `${availableParallelism()}`], STEP_MS);
  if (built.failure)
    throw new Error(`the engine did not compile (${built.failure}):\n${built.output.slice(-2000)}`);
}

/** Resolves to the engine's path. */
export async function buildEngine() {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'deskhand');
  const engine = join(cache, `engine-${version}-${process.arch}-${hashOfSources()}`, 'deskhand');
  if (existsSync(engine)) return engine;

  console.error('deskhand: building the engine (first use only)');
  mkdirSync(dirname(engine), { recursive: true });
  // In a folder of its own, so that two first uses at once each leave a whole engine.
  const folder = mkdtempSync(`${engine}-build-`);
  try {
    await compile(folder);
    renameSync(join(folder, 'deskhand'), engine);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return engine;
}
