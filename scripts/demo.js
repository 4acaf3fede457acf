// Drives a real editor through MCP on a virtual desktop, and checks the file that it saves.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builds, Desktop, until } from './driver/desktop.js';

const TEXT = '你好，世界！Hello 👩‍💻 é';
const folder = join(builds, 'demo');
const path = join(folder, 'hello.txt');
let count = 0;

/** @param {string} what @param {Promise<import('./driver/agent.js').Reply>} call */
async function step(what, call) {
  const reply = await call;
  const picture = reply.image ? `${++count}.png` : '';
  if (reply.image) writeFileSync(join(folder, picture), reply.image);
  const time = `${reply.milliseconds.toFixed(0)} ms`;
  console.log(`${time.padStart(8)}  ${reply.status.padEnd(10)}  ${picture.padEnd(6)}  ${what}`);
  if (reply.result.isError) throw new Error(`${reply}`);
  return reply;
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const desktop = await new Desktop(join(builds, 'linux/deskhand')).start();
try {
  const { agent } = desktop;
  const launched = await step(
    'launch Mousepad',
    agent.call('computer_launch_app', { app: 'Mousepad' }),
  );
  let state = await step('observe its window', agent.observe(launched.header.windows[0].id));
  state = await step(`type ${TEXT}`, agent.act(state, 'type_text', { text: TEXT }));
  state = await step('click File', agent.click(state, 'menuitem', 'File'));
  state = await step('click Save As', agent.click(state, 'menuitem', /^Save As/));
  state = await step('type the file name', agent.act(state, 'type_text', { text: path }));
  await step('click Save', agent.click(state, 'button', 'Save'));
  const saved = await until(() => existsSync(path) && readFileSync(path, 'utf8'), 'the file');
  if (saved !== TEXT) throw new Error(`Mousepad saved ${JSON.stringify(saved)}`);
  console.log(`\nMousepad saved exactly that text. The file and the screenshots are in ${folder}`);
} finally {
  await desktop.close();
}
