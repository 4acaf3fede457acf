// Has deskhand write a note and check its sum, and grabs the screen in the middle of a click.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { builds, checkout, Desktop, until } from './driver/desktop.js';

const output = join(checkout, 'docs/images/run.png');
// The cursor has arrived by then, and its ripple is half spread.
const RIPPLE_MS = 380;
const NOTE = 'Team lunch, Friday\n\n12 people at 18.50 each\nTotal: 222.00\n';

const desktop = new Desktop(join(builds, 'linux/deskhand'), { CU_VIRTUAL_SIZE: '1100x620' });
const { agent } = desktop;
agent.client = new Client({ name: 'An agent', version: '1' });

/** @param {string} command @param {...(string | number)} args */
async function run(command, ...args) {
  const { status, stderr } = await desktop.run(command, args.map(String));
  if (status !== 0) throw new Error(`${command} failed: ${stderr}`);
}

/** Starts an app and returns its window's id. @param {string} app @param {number[]} place x, y, width and height */
async function open(app, [x, y, width, height]) {
  desktop.spawn(app);
  const find = async () =>
    (await agent.call('computer_list_windows')).header.windows.find(
      (/** @type {{app: string}} */ window) => window.app === app,
    );
  const { id } = await until(find, app);
  const search = ['search', '--onlyvisible', '--class', app];
  await run(
    'xdotool',
    ...search,
    'windowsize',
    '--sync',
    width,
    height,
    'windowmove',
    '--sync',
    x,
    y,
  );
  return id;
}

await desktop.start();
try {
  await run('hsetroot', '-add', '#e9edf4', '-add', '#cfd8e6', '-gradient', 0);
  desktop.spawn('xcompmgr');
  const editor = await open('featherpad', [80, 100, 520, 400]);
  const calculator = await open('galculator', [650, 130, 370, 350]);

  const page = await agent.act(await agent.observe(editor), 'activate_window');
  await agent.act(page, 'type_text', { text: NOTE });
  let state = await agent.observe(calculator);
  for (const key of '12*18.5') state = await agent.click(state, 'button', key);
  const equals = agent.click(state, 'button', '=');
  await sleep(RIPPLE_MS);
  mkdirSync(dirname(output), { recursive: true });
  await run('import', '-silent', '-window', 'root', '-strip', `PNG24:${output}`);
  await equals;
  console.log(output);
} finally {
  await desktop.close();
}
