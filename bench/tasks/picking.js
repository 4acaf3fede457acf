// Things that have to be looked for, in a file dialog and in a tree.
import { appears, click, doubleClick, expand, goes, press, type } from './steps.js';
import { comesTo } from './workplace.js';

const CITIES = ['Accra', 'Bergen', 'Cusco', 'Delhi', 'Essen', 'Fez', 'Graz', 'Hanoi', 'Izmir'];
const TRIPS = Array.from({ length: 48 }, (_, i) => {
  const city = i === 37 ? 'Oslo' : CITIES[i % CITIES.length];
  return `week ${`${i + 1}`.padStart(2, '0')} ${city}.txt`;
});

/** @type {import('./index.js').Task[]} */
export const PICKING_TASKS = [
  {
    name: 'featherpad-pick-file',
    goal: 'Open the report on Oslo in the folder travel/reports, add "Approved" at its end, and save.',
    start: (place) => {
      for (const trip of TRIPS) place.write(`work/travel/reports/${trip}`, 'Expenses: 410\n');
      place.spawn('featherpad', ['-s', place.write('work/notes.txt', 'To do\n')]);
    },
    title: /notes\.txt/,
    sign: { role: 'edit', name: 'To do' },
    play: async (model) => {
      await model.do(
        click('button', 'Open'),
        appears('cell', 'travel'),
        doubleClick('cell', 'travel'),
        appears('cell', 'reports'),
        doubleClick('cell', 'reports'),
        appears('cell', '.txt'),
      );
      const { name } = await model.seek({ role: 'cell', name: 'Oslo' }, { role: 'tree' }, 4);
      await model.do(
        doubleClick('cell', name),
        goes('dialog'),
        appears('tab', name),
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
    play: async (model) => {
      await model.seek({ role: 'cell', name: 'Tree View' }, { role: 'tree' }, 8);
      await model.do(expand('cell', 'Tree View'));
      await model.seek({ role: 'cell', name: 'Tree Store' }, { role: 'tree' }, 8);
      await model.do(click('cell', 'Tree Store'), click('button', 'Run'));
    },
    check: (place) =>
      comesTo(() => place.output('xdotool', 'search', '--name', 'Card planning sheet'), /\d/),
  },
];
