import { execFile } from 'node:child_process';

/**
 * Runs a program to its end. `failure` is undefined if it succeeded.
 * @param {string} program @param {string[]} args @param {number} timeout
 * @returns {Promise<{failure?: string, output: string}>}
 */
export function run(program, args, timeout) {
  /** @type {import('node:child_process').ExecFileOptionsWithStringEncoding} */
  const options = {
    timeout,
    killSignal: 'SIGKILL',
    windowsHide: true,
    maxBuffer: 1 << 24,
    encoding: 'utf8',
  };
  return new Promise((resolve) => {
    /** @param {import('node:child_process').ExecFileException | null} error */
    const finish = (error, stdout = '', stderr = '') =>
      resolve({ failure: error ? describe(error) : undefined, output: (stdout + stderr).trim() });
    try {
      execFile(program, args, options, finish).stdin?.end();
    } catch (error) {
      // Windows refuses a blocked or damaged file at once.
      finish(/** @type {Error} */ (error));
    }
  });
}

/** @param {import('node:child_process').ExecFileException} error */
function describe({ killed, code, signal }) {
  if (killed) return 'no answer';
  return typeof code === 'number' ? `exit status ${code}` : String(code ?? signal);
}
