// For tests of pasting, most of them with the fixture `clipper`.
import { until } from './stage.js';

/** A fresh observation in which visual typing is allowed. */
export async function readyToType(agent, window) {
  return agent.act(await agent.observe(window), 'click', { x: 50, y: 50 });
}

/** The clipboard's text, as this clipper reads it. */
export async function clipboardOf(clipper) {
  await clipper.command('read');
  return clipper.events('clipboard').at(-1).text;
}

export const pastesOf = async (fixture) =>
  (await fixture.received('paste')).map(({ text }) => text);

/** A batch that types each of these into a field of its own. */
export const fillFields = (texts) => ({
  steps: [
    { tool: 'click', x: 50, y: 50 },
    ...texts
      .flatMap((text) => [
        { tool: 'press_key', key: 'Tab' },
        { tool: 'type_text', text },
      ])
      .slice(1),
  ],
});

/** What xclip reads from the clipboard, or with these arguments. */
export const xclipOut = async (stage, ...args) =>
  (await stage.run('xclip', ['-out', '-selection', 'clipboard', ...args])).stdout;

/** Has xclip offer this file, and returns its process once it does. */
export async function xclipIn(stage, path, target = 'UTF8_STRING') {
  const owner = stage.spawn('xclip', ['-quiet', '-selection', 'clipboard', '-t', target, path]);
  const offers = async () => (await xclipOut(stage, '-t', 'TARGETS')) === `TARGETS\n${target}\n`;
  await until(offers, 'the copy');
  return owner;
}
