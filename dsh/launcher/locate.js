// Finds an engine that runs on this machine, or says how to get one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildEngine } from './build.js';
import { cureForLibraries } from './cures.js';
import { name, root, version } from './package.js';
import { run } from './run.js';

const START_MS = 10_000;
const onWindows = process.platform === 'win32';
// Windows on Arm runs x64 programs.
const bundled = join(
  root,
  'engines',
  onWindows ? 'win32-x64/deskhand.exe' : `${process.platform}-${process.arch}/deskhand`,
);

/** @param {string} engine @param {string} failure @param {string} output */
async function explain(engine, failure, output) {
  if (output.includes('error while loading shared libraries')) {
    // The loader stops at the first that is missing.
    const listed = (await run('ldd', [engine], START_MS)).output;
    const missing = `${output}\n${listed}`.match(/lib\S+(?=: cannot open| => not found)/g);
    const libraries = [...new Set(missing)];
    if (missing) return `the engine needs ${libraries.join(', ')}.\n${cureForLibraries(libraries)}`;
  }
  const fact = `the engine ${engine} did not start (${failure})`;
  if (!existsSync(engine)) return `the engine ${engine} does not exist.`;
  if (onWindows) return `${fact}. If security software has blocked it, allow it there.`;
  if (failure === 'EACCES') return `${fact}.\nRun: chmod +x '${engine.replaceAll("'", "'\\''")}'`;
  return output ? `${fact}: ${output.slice(-500)}` : `${fact}.`;
}

/** @param {string} engine @returns {Promise<string>} */
async function proven(engine) {
  const { failure, output } = await run(engine, ['--version'], START_MS);
  if (!failure) return engine;
  // Built for a newer C library than this machine's, or for another one.
  if (
    engine === bundled &&
    !onWindows &&
    (failure === 'ENOENT' || /GLIBC_.* not found/.test(output))
  )
    return proven(await buildEngine());
  throw new Error(await explain(engine, failure, output));
}

/** Resolves to the engine's path, after building it if the package has none for this machine. */
export async function locateEngine() {
  if (process.env.DESKHAND_ENGINE) return proven(process.env.DESKHAND_ENGINE);
  if (existsSync(bundled)) return proven(bundled);
  if (process.platform === 'linux') return proven(await buildEngine());
  if (!onWindows)
    throw new Error(`there is no engine for ${process.platform}, only for Windows and Linux.`);
  const tarball = `./${name}-${version}.tgz`;
  throw new Error(
    'this copy has no Windows engine: it came from git, or security software has removed it.\n' +
      `Download the release's tarball and run: npm install --global ${tarball}\n` +
      `(for DeepSeek Harness: dsh plugin --profile web add ${tarball})`,
  );
}
