// Things that have to be looked for, in a file dialog and in a tree.
import { appears, click, doubleClick, expand, goes, press, scrollTo, type } from './steps.js';
import { comesTo } from './workplace.js';

const FILES = { role: 'table', notches: 8 };
const DEMOS = { role: 'tree', notches: 8 };
const CITIES = ['Accra', 'Bergen', 'Cusco', 'Delhi', 'Essen', 'Fez', 'Graz', 'Hanoi', 'Izmir'];
const TRIPS = Array.from({ length: 48 }, (_, i) => {
  const city = i === 37 ? 'Oslo' : CITIES[i % CITIES.length];
  return `week ${`${i + 1}`.padStart(2, '0')} ${city}.txt`;
});

/** @type {import('./index.js').Task[]} */
export const PICKING_TASKS = [
  {
    name: 'mousepad-pick-file',
    goal: 'Open the report on Oslo in the folder travel/reports, add "Approved" at its end, and save.',
    start: (place) => {
      for (const trip of TRIPS) place.write(`work/travel/reports/${trip}`, 'Expenses: 410\n');
      place.spawn('mousepad', [place.write('work/notes.txt', 'To do\n')]);
    },
    title: /notes\.txt/,
    sign: { role: 'edit', name: 'To do' },
    play: async (model) => {
      await model.do(
        press('ctrl+o'),
        appears('cell', 'travel'),
        doubleClick('cell', 'travel'),
        appears('cell', 'reports'),
        doubleClick('cell', 'reports'),
        goes('cell', 'reports'),
        appears('cell', '.txt'),
      );
      const { name } = await model.seek({ role: 'cell', name: 'Oslo' }, FILES);
      await model.do(
        doubleClick('cell', name),
        appears('window', name),
        press('ctrl+End'),
        type('Approved'),
        press('ctrl+s'),
      );
    },
    check: (place) =>
      comesTo(
        () =>
          TRIPS.filter((trip) => place.read(`work/travel/reports/${trip}`).endsWith('\nApproved')),
        ['week 38 Oslo.txt'],
      ),
  },
  {
    name: 'gtk3-tree-item',
    goal: 'Run the demo Tree Store, which is under Tree View.',
    start: (place) => place.spawn('gtk3-demo'),
    title: /Application Class/,
    sign: { role: 'cell', name: 'Assistant' },
    play: (model) =>
      model.do(
        scrollTo('cell', 'Tree View', DEMOS),
        expand('cell', 'Tree View'),
        scrollTo('cell', 'Tree Store', DEMOS),
        click('cell', 'Tree Store'),
        click('button', 'Run'),
      ),
    // The browser takes the title of the selected demo, so the running demo is a second window.
    check: (place) =>
      comesTo(
        () => place.output('xdotool', 'search', '--onlyvisible', '--name', '^Tree Store$'),
        /^\d+\n\d+\n$/,
      ),
  },
];
