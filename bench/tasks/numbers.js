// A calculator and a spreadsheet.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { click, press, type } from './steps.js';
import { comesTo } from './workplace.js';

/** @typedef {import('./workplace.js').Workplace} Workplace */

/** @param {Workplace} place @param {(string | number)[][]} rows */
function openSheet(place, rows) {
  const space = 'urn:oasis:names:tc:opendocument:xmlns';
  /** @param {string | number} value */
  const cell = (value) =>
    typeof value === 'number'
      ? `<table:table-cell office:value-type="float" office:value="${value}"/>`
      : `<table:table-cell office:value-type="string" office:string-value="${value}"/>`;
  const table = rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`);
  const path = place.write(
    'sheet.fods',
    `<?xml version="1.0"?>
<office:document xmlns:office="${space}:office:1.0" xmlns:table="${space}:table:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Sheet1">${table.join('\n')}</table:table>
</office:spreadsheet></office:body></office:document>`,
  );
  // Making a profile takes longer than the task, so the runs share one.
  const profile = `-env:UserInstallation=file://${join(place.shared, 'libreoffice')}`;
  place.spawn('localc', [profile, '--norestore', '--nologo', '--nolockcheck', path]);
}

/** The text of the cells that Calc has saved, a row a line. @param {Workplace} place */
const savedRows = (place) =>
  place
    .read('sheet.fods')
    .split('<table:table-row')
    .slice(1)
    .map((row) => [...row.matchAll(/<text:p>(.*?)<\/text:p>/g)].map(([, text]) => text).join(' '))
    .filter(Boolean);

const STOCK = Array.from({ length: 120 }, (_, i) => [`P-${1000 + i * 7}`, 5 + ((i * 37) % 113)]);

/** @type {import('./index.js').Task[]} */
export const NUMBER_TASKS = [
  {
    name: 'galculator-sum',
    goal: 'Work out (128+47)*12, tell me the result, and copy it.',
    start: (place) => place.spawn('galculator'),
    title: /galculator/,
    sign: { role: 'button', name: '=' },
    play: async (model) => {
      await model.do(...[...'(128+47)*12='].map((key) => click('button', key)), press('ctrl+c'));
      return model.element({ role: 'edit' }).value;
    },
    check: async (place, answer) => {
      assert.equal(answer, `${(128 + 47) * 12}`);
      await comesTo(() => place.output('xclip', '-o', '-selection', 'clipboard'), answer);
    },
  },
  {
    name: 'calc-enter',
    goal: 'Add 4 lamps at 35 and 6 chairs at 80, with their sums and a total. Save, and tell me it.',
    start: (place) => openSheet(place, [['Item', 'Count', 'Price', 'Sum']]),
    title: /sheet\.fods/,
    sign: { role: 'cell', name: 'D1' },
    play: async (model) => {
      /** @param {string[]} texts */
      const row = (texts) => [
        ...texts.flatMap((text) => [type(text), press('Tab')]),
        press('Return'),
      ];
      await model.do(
        press('Down'),
        ...row(['Lamp', '4', '35', '=B2*C2']),
        ...row(['Chair', '6', '80', '=B3*C3']),
        type('Total'),
        press('Tab'),
        type('=SUM(D2:D3)'),
        press('ctrl+s'),
      );
      return model.element({ role: 'cell', name: 'B4' }).value;
    },
    check: async (place, answer) => {
      assert.equal(answer, '620');
      await comesTo(
        () => savedRows(place).slice(1),
        ['Lamp 4 35 140', 'Chair 6 80 480', 'Total 620'],
      );
    },
  },
  {
    name: 'calc-look-up',
    goal: 'Of the 120 parts in the sheet, which have fewer than 8 in stock?',
    start: (place) => openSheet(place, [['Part', 'Stock'], ...STOCK]),
    title: /sheet\.fods/,
    sign: { role: 'cell', name: 'B2' },
    play: async (model) =>
      (await model.sheet('AB', 121)).filter(([, stock]) => Number(stock) < 8).map(([part]) => part),
    check: async (_place, answer) =>
      assert.deepEqual(
        answer,
        STOCK.filter(([, stock]) => Number(stock) < 8).map(([part]) => part),
      ),
  },
];
