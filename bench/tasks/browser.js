// Chromium on local pages, judged by what they post.
import { appears, click, set } from './steps.js';
import { comesTo } from './workplace.js';

const ADDRESS = {
  Name: 'Zoë 李',
  Email: 'zoe@example.org',
  Street: '12 Harbour Road',
  City: 'Tromsø',
  Postcode: '9008',
};

/** @type {import('./index.js').Task[]} */
export const BROWSER_TASKS = [
  {
    name: 'chromium-form',
    goal: `Order by express to Norway, gift wrapped, for ${Object.values(ADDRESS).join(', ')}.`,
    start: (place) => place.browse('checkout.html'),
    title: /^Checkout/,
    sign: { role: 'button', name: 'Place order' },
    play: (model) =>
      model.do(
        ...Object.entries(ADDRESS).map(([field, text]) => set('edit', field, text)),
        set('combobox', 'Country', 'Norway'),
        click('radio', 'Express'),
        click('checkbox', 'Gift wrap'),
        click('checkbox', 'I accept the terms'),
        click('button', 'Place order'),
        appears('heading'),
      ),
    check: (place) =>
      comesTo(
        () => place.posts,
        [{ ...ADDRESS, Country: 'Norway', delivery: 'express', gift: 'on', terms: 'on' }],
      ),
  },
  {
    name: 'chromium-deep-tree',
    goal: 'File this under Home goods, Kitchen, Cookware, Pans, Woks.',
    start: (place) => place.browse('catalogue.html'),
    title: /^Catalogue/,
    sign: { role: 'button', name: 'File here' },
    play: (model) =>
      model.do(
        ...['Home goods', 'Kitchen', 'Cookware', 'Pans'].map((name) => click('button', name)),
        click('radio', 'Woks'),
        click('button', 'File here'),
      ),
    check: (place) =>
      comesTo(() => place.posts, [{ category: 'Home goods/Kitchen/Cookware/Pans/Woks' }]),
  },
  {
    name: 'chromium-draw',
    goal: 'Draw a thick red cross from corner to corner of the sketch, and send it.',
    start: (place) => place.browse('sketch.html'),
    title: /^Sketch/,
    sign: { role: 'button', name: 'Send' },
    play: async (model) => {
      await model.do(click('radio', 'Red'), set('slider', 'Thickness', '12'));
      const [x, y, width, height] = model.element({ role: 'canvas', name: 'Paper' }).frame ?? [];
      const [left, right, top, bottom] = [x + 5, x + width - 5, y + 5, y + height - 5];
      await model.act('drag', { from_x: left, from_y: top, to_x: right, to_y: bottom });
      await model.act('drag', { from_x: left, from_y: bottom, to_x: right, to_y: top });
      await model.do(click('button', 'Send'));
    },
    check: async (place) => {
      await comesTo(() => place.posts.length, 1);
      // The middles of a three by three grid.
      const input = Buffer.from(place.posts[0].picture.split(',')[1], 'base64');
      const { stdout } = await place.run('convert', ['-', '-sample', '3x3!', 'txt:'], { input });
      const cells = stdout.trim().split('\n').slice(1);
      await comesTo(
        () => cells.map((cell) => (/ red$/.test(cell) ? 'x' : '.')).join(''),
        'x.x.x.x.x',
      );
    },
  },
];
