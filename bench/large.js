// Each kind of work at its usual size and at about ten times that, each time with a new resident.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findResident, median, megabytes, onDesktop, row } from './measure.js';
import { findWindow, Platform } from './platform.js';

/** @typedef {import('../scripts/driver/agent.js').Reply} Reply */
/**
 * @typedef {object} Bench
 * @property {import('../scripts/driver/desktop.js').Desktop} desktop
 * @property {import('../scripts/driver/agent.js').Agent} agent
 * @property {(command: string, args: string[], title: RegExp) => Promise<string>} open
 * @property {(what: string, call: () => Promise<Reply>) => Promise<Reply>} time gives the last reply
 */

const ROUNDS = 5;
// For an application to finish starting, which is not what is being timed.
const START_UP_MS = 3000;
const LINE = 'The quick brown fox 跳过了 the lazy dog, and does it again.\n';

/** @param {unknown} holds @param {Reply} reply */
function expect(holds, reply) {
  if (!holds) throw new Error(`a wrong result: ${JSON.stringify(reply.header)}`);
}

/** @type {Record<string, (bench: Bench, large: boolean) => Promise<unknown>>} */
const CASES = {
  async 'window of 1280x720, 3840x2160'({ agent, open, time }) {
    const window = await open('gtk3-widget-factory', [], /widget-factory/);
    await agent.act(await agent.observe(window), 'secondary_action', {
      element_index: 0,
      action: 'maximize',
    });
    await time('observe', () => agent.observe(window));
    await time('observe with grid', () => agent.observe(window, { grid: true }));
  },

  async 'photo of 1280x720, 3840x2160'({ desktop, agent, open, time }, large) {
    const photo = join(desktop.folder, 'photo.bmp');
    await desktop.run('convert', [
      '-seed',
      '1',
      '-size',
      large ? '3800x2100' : '1240x660',
      'plasma:fractal',
      photo,
    ]);
    const window = await open('display', ['-title', 'Photo', photo], /Photo/);
    const reply = await time('observe', () => agent.observe(window));
    expect(reply.image, reply);
  },

  async '10, 100 windows'({ desktop, agent, open, time }, large) {
    await new Platform(desktop).crowd(agent, large ? 99 : 9);
    const window = await open('galculator', [], /galculator/);
    await time('list', () => agent.call('computer_list_windows'));
    let state = await time('observe', () => agent.observe(window));
    await time('click', async () => (state = await agent.click(state, 'button', '7')));
  },

  async '1,000, 10,000 rows'({ desktop, agent, time }, large) {
    const rows = large ? 10_000 : 1000;
    const { window } = await new Platform(desktop).fixture(agent, 'form', { FORM_ROWS: `${rows}` });
    const state = await time('observe', () => agent.observe(window));
    const found = await time('find', () =>
      agent.call('computer_find', { window, name: `Item ${rows * 0.9}` }),
    );
    expect(found.header.matches === 1, found);
    const range = `A${rows - 99}:A${rows}`;
    const read = await time('read the last 100', () =>
      agent.call('computer_read', { window, element_index: state.find('table').index, range }),
    );
    expect(read.text.endsWith(`Item ${rows}`), read);
  },

  async 'document of 0.5, 5 MB'({ desktop, agent, open, time }, large) {
    const file = join(desktop.folder, 'long.txt');
    writeFileSync(file, LINE.repeat((large ? 5e6 : 5e5) / Buffer.byteLength(LINE)));
    const window = await open('mousepad', [file], /long\.txt/);
    let state = await time('observe', () => agent.observe(window));
    const element_index = state.find('edit').index;
    await time('read a page', () =>
      agent.call('computer_read', { window, element_index, offset: 400_000 }),
    );
    await time(
      'type a word',
      async () => (state = await agent.act(state, 'type_text', { text: 'word ' })),
    );
    expect(state.status === 'verified', state);
  },

  async '2,000, 20,000 characters'({ agent, open, time }, large) {
    let state = await agent.observe(await open('mousepad', [], /Mousepad/));
    const text = LINE.repeat(400).slice(0, large ? 20_000 : 2000);
    for (const input_mode of ['uia', 'keys'])
      await time(`type, ${input_mode}`, async () => {
        state = await agent.act(state, 'set_value', {
          element_index: state.find('edit').index,
          value: '',
        });
        return (state = await agent.act(state, 'type_text', { text, input_mode }));
      });
  },

  async 'sheet of 10, 100 rows by 10'({ desktop, agent, open, time }, large) {
    const rows = large ? 100 : 10;
    /** @param {number} count @param {(i: number) => string} make */
    const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
    const file = join(desktop.folder, 'numbers.slk');
    writeFileSync(
      file,
      `ID;P\n${repeat(rows * 10, (i) => `C;X${(i % 10) + 1};Y${Math.floor(i / 10) + 1};K${i}\n`)}E\n`,
    );
    const window = await open('localc', ['--norestore', '--nologo', file], /numbers.*Calc/);
    const state = await time('observe', () => agent.observe(window));
    const read = await time('read it all', () =>
      agent.call('computer_read', {
        window,
        element_index: state.find('table').index,
        range: `A1:J${rows}`,
      }),
    );
    expect(read.text.endsWith(`\t${rows * 10 - 1}`), read);
  },

  async 'spinners stopped, turning'({ agent, open, time }, large) {
    const window = await open('gtk3-demo', ['--run=spinner'], /Spinner/);
    let state = await agent.observe(window);
    const button = large ? 'Play' : 'Stop';
    await time('click', async () => (state = await agent.click(state, 'button', button)));
  },
};

/** @param {(typeof CASES)['']} work @param {boolean} large @param {string} screen */
function measure(work, large, screen) {
  return onDesktop(
    async (desktop) => {
      const { agent } = desktop;
      /** @type {Record<string, number>} */
      const figures = {};
      /** @type {Bench['open']} */
      const open = async (command, args, title) => {
        desktop.spawn(command, args);
        const { id } = await findWindow(agent, title);
        await sleep(START_UP_MS);
        return id;
      };
      /** @type {Bench['time']} */
      const time = async (what, call) => {
        const replies = [];
        for (let i = 0; i < ROUNDS; i++) replies.push(await call());
        for (const reply of replies) expect(!reply.code, reply);
        figures[what] = median(replies.map(({ milliseconds }) => milliseconds));
        return replies[ROUNDS - 1];
      };
      await work({ desktop, agent, open, time }, large);
      figures["the resident's peak MB"] = megabytes(findResident(desktop), 'VmHWM');
      return figures;
    },
    { CU_VIRTUAL_SIZE: screen },
  );
}

/** @param {string} [only] part of a case's name */
export async function run(only = '') {
  row(`milliseconds, medians of ${ROUNDS}`, 'usual', 'large', 'ratio');
  for (const [name, work] of Object.entries(CASES)) {
    if (!name.includes(only)) continue;
    const screens = name.match(/\d+x\d+/g) ?? ['1920x1080', '1920x1080'];
    const [usual, large] = [
      await measure(work, false, screens[0]),
      await measure(work, true, screens[1]),
    ];
    row(name);
    for (const what of Object.keys(usual))
      row(
        `  ${what}`,
        usual[what].toFixed(1),
        large[what].toFixed(1),
        (large[what] / usual[what]).toFixed(1),
      );
  }
}
