// Runs wiring.suite.js on each platform.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { useStage, wine } from '../e2e/support/stage.js';
import { openEditor } from './support/harness.js';
import { unpackInto } from './support/profile.js';

const suite = fileURLToPath(new URL('wiring.suite.js', import.meta.url));
const inWine = (path) => `Z:${path.replaceAll('/', '\\')}`;

async function runSuite(test, stage, node, file, spell) {
  const folder = stage.scratch();
  const log = join(folder, 'log');
  const env = {
    DESKHAND_DSH_HOST: spell(process.env.DESKHAND_DSH_HOST),
    TEST_PACKAGE: spell(unpackInto(folder)),
    TEST_FOLDER: spell(folder),
    TEST_FILE: spell(file),
  };
  // Windows' Node.js cannot use a Linux pipe.
  const command = [
    '-c',
    'exec "$@" </dev/null >"$0" 2>&1',
    log,
    ...node,
    '--test-reporter=tap',
    spell(suite),
  ];
  const [status] = await new Promise((resolve) =>
    stage.spawn('sh', command, env).on('exit', (...how) => resolve(how)),
  );
  const report = readFileSync(log, 'utf8');
  assert.ok(status === 0 && /^# pass [1-9]/m.test(report) && /^# fail 0/m.test(report), report);
  for (const [result] of report.matchAll(/^ok .*/gm)) test.diagnostic(result);
}

describe('the wiring', () => {
  const stage = useStage();

  it("holds under Linux's Node.js, with mousepad", async (test) => {
    const { file } = await openEditor(stage);
    await runSuite(test, stage, [process.execPath], file, (path) => path);
  });

  it("holds under Windows' Node.js, with Notepad", async (test) => {
    const file = join(stage.scratch(), 'note.txt');
    // The mark makes Notepad save it as UTF-8.
    writeFileSync(file, '\uFEFF');
    stage.spawn(wine, ['notepad.exe', inWine(file)]);
    await runSuite(test, stage, [wine, process.env.DESKHAND_WINDOWS_NODE], file, inWine);
  });
});
