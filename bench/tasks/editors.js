// Text editors of three toolkits.
import { appears, click, menu, press, select, set, type } from './steps.js';
import { comesTo } from './workplace.js';

export const LETTER = 'Dear NAME,\n\nYour order of ITEM leaves on DATE.\n\nKind regards\n';
export const FILLED = 'Dear Zoë 李,\n\nYour order of 12 lamps leaves on 3 May.\n\nKind regards\n';
export const MANUAL = 'Pick a colour.\nThe Colour menu lists each colour.\nThe centre holds.\n';

/** @param {number} editor */
export const fillLetter = (editor) =>
  Object.entries({ NAME: 'Zoë 李', ITEM: '12 lamps', DATE: '3 May' }).flatMap(([blank, text]) => [
    select(editor, blank),
    type(text),
  ]);

/** @type {import('./index.js').Task[]} */
export const EDITOR_TASKS = [
  {
    name: 'mousepad-save-as',
    goal: 'Fill in the blanks of the letter, and save it under a new name.',
    start: (place) => place.spawn('mousepad', [place.write('template.txt', LETTER)]),
    title: /template\.txt/,
    sign: { role: 'edit', name: 'NAME' },
    play: (model, place) =>
      model.do(
        ...fillLetter(model.element({ role: 'edit' }).index),
        ...menu('File', 'Save As'),
        appears('dialog'),
        press('ctrl+a'),
        type(place.path('letter.txt')),
        press('Return'),
      ),
    check: (place) =>
      comesTo(() => [place.read('letter.txt'), place.read('template.txt')], [FILLED, LETTER]),
  },
  {
    name: 'mousepad-replace',
    goal: 'Use Find and Replace to spell "colour" as "color" where it is in lower case, and save.',
    start: (place) => place.spawn('mousepad', [place.write('manual.txt', MANUAL)]),
    title: /manual\.txt/,
    sign: { role: 'edit', name: 'colour' },
    play: (model) =>
      model.do(
        ...menu('Search', 'Find and Replace'),
        appears('dialog'),
        set('combobox', 'Search for:', 'colour'),
        set('combobox', 'Replace with:', 'color'),
        click('checkbox', 'Match case'),
        click('checkbox', 'Replace all in:'),
        click('button', 'Replace'),
        click('button', 'Close'),
        ...menu('File', 'Save'),
      ),
    check: (place) => comesTo(() => place.read('manual.txt'), MANUAL.replaceAll('colour', 'color')),
  },
  {
    name: 'mousepad-preferences',
    goal: 'Make Mousepad number and wrap its lines, and indent by itself, four columns a tab.',
    start: (place) => place.spawn('mousepad'),
    title: /Mousepad/,
    sign: { role: 'edit' },
    play: (model) =>
      model.do(
        ...menu('Edit', 'Preferences'),
        appears('dialog'),
        click('checkbox', 'Show line numbers'),
        click('checkbox', 'Wrap long lines'),
        click('tab', 'Editor'),
        set('spinner', 'Tab width:', '4'),
        click('checkbox', 'Enable automatic indentation'),
        press('Escape'),
      ),
    check: async (place) => {
      const wanted = ['show-line-numbers=true', 'word-wrap=true', 'tab-width=(uint32 )?4'];
      for (const line of [...wanted, 'auto-indent=true'])
        await comesTo(
          () => place.read('.config/glib-2.0/settings/keyfile'),
          RegExp(`^${line}$`, 'm'),
        );
    },
  },
  {
    name: 'featherpad-replace',
    goal: 'Replace "colour" by "color" and "centre" by "center", minding the case, and save.',
    start: (place) => place.spawn('featherpad', ['-s', place.write('manual.txt', MANUAL)]),
    title: /manual\.txt/,
    sign: { role: 'edit', name: 'colour' },
    play: (model) =>
      model.do(
        click('checkbox', 'Match Case'),
        click('button', 'Replace'),
        ...Object.entries({ colour: 'color', centre: 'center' }).flatMap(([old, fresh]) => [
          set('edit', 'To be replaced', old),
          set('edit', 'Replacing text', fresh),
          click('button', 'Replace all'),
        ]),
        click('button', 'Save'),
      ),
    check: (place) =>
      comesTo(
        () => place.read('manual.txt'),
        MANUAL.replaceAll('colour', 'color').replace('centre', 'center'),
      ),
  },
  {
    name: 'gtk4-edit',
    goal: 'Fill in the blanks of the letter, and save it.',
    start: (place) => place.spawn('gtk4-print-editor', [place.write('letter.txt', LETTER)]),
    title: /letter\.txt/,
    sign: { role: 'edit', name: 'NAME' },
    play: (model) =>
      model.do(...fillLetter(model.element({ role: 'edit' }).index), ...menu('File', 'Save')),
    check: (place) => comesTo(() => place.read('letter.txt'), FILLED),
  },
];
