// Wine's own programs, driven by the Windows build.
import { FILLED, fillLetter, LETTER } from './editors.js';
import { appears, click, press, select, set, type } from './steps.js';
import { comesTo, windowsPath } from './workplace.js';

const WORDPAD = 'C:\\Program Files\\Windows NT\\Accessories\\wordpad.exe';

/** @param {string} text */
const asNotepadSaves = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

/** @type {import('./index.js').Task[]} */
export const WINE_TASKS = [
  {
    name: 'wine-notepad-edit',
    goal: 'Fill in the blanks of the letter, and save it.',
    start: (place) =>
      place.spawnInWine(
        'notepad.exe',
        windowsPath(place.write('letter.txt', asNotepadSaves(LETTER))),
      ),
    title: /letter.*Notepad/,
    sign: { role: 'edit', name: 'NAME' },
    play: (model) =>
      model.do(...fillLetter(model.element({ role: 'edit' }).index), press('ctrl+s')),
    check: (place) => comesTo(() => place.read('letter.txt'), asNotepadSaves(FILLED)),
  },
  {
    name: 'wine-wordpad-format',
    goal: 'Write a notice with a bold heading, its day in italics and its hour underlined. Save it.',
    start: (place) => place.spawnInWine(WORDPAD),
    title: /Wordpad/,
    sign: { role: 'combobox', name: 'Times' },
    play: (model, place) => {
      const editor = model.state.header.focused;
      return model.do(
        type('Notice\nThe office closes on Friday at noon sharp.'),
        ...Object.entries({ Notice: 'b', Friday: 'i', noon: 'u' }).flatMap(([word, key]) => [
          select(editor, word),
          press(`ctrl+${key}`),
        ]),
        press('ctrl+s'),
        appears('button', 'Save'),
        type(windowsPath(place.path('notice.rtf'))),
        click('button', 'Save'),
      );
    },
    check: (place) =>
      comesTo(
        () => place.read('notice.rtf'),
        /\\b(\\\w+)* Notice\\b0.*closes on \\i(\\\w+)* Friday\\i0.* at \\ul(\\\w+)* noon\\ul(0|none).*sharp\./s,
      ),
  },
  {
    name: 'wine-winecfg',
    goal: 'On the third tab, capture the mouse in full screen and emulate a 1024 by 768 desktop.',
    start: (place) => place.spawnInWine('winecfg.exe'),
    title: /^Wine configuration/,
    sign: { role: 'tabs' },
    play: (model) =>
      model.do(
        set('tabs', undefined, '3'),
        click('checkbox', 'Automatically capture the mouse'),
        click('checkbox', 'Emulate a virtual desktop'),
        set('edit', '800', '1024'),
        set('edit', '600', '768'),
        click('button', 'OK'),
      ),
    check: async (place) => {
      const key = 'HKCU\\Software\\Wine';
      await comesTo(() => place.registry(`${key}\\X11 Driver`), /GrabFullscreen\s+REG_SZ\s+Y/);
      await comesTo(() => place.registry(`${key}\\Explorer\\Desktops`), /REG_SZ\s+1024x768/);
    },
  },
];
