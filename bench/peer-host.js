// Runs the peer, cua-driver, which is a library, in a process of its own, and times its calls there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const peak = () =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) / 1024;
const bare = peak();
const entry = join(process.argv[2], 'node_modules/@trycua/cua-driver/dist/index.js');
const start = performance.now();
const driver = (await import(pathToFileURL(entry).href)).CuaDriver.create(undefined);
await driver.listToolsJson();
process.send?.({ milliseconds: performance.now() - start });

process.on('message', async (/** @type {{tool: string, args: object}} */ { tool, args }) => {
  const begun = performance.now();
  const { text, structuredJson, images, isError } = await driver.callTool(
    tool,
    JSON.stringify(args),
  );
  const milliseconds = performance.now() - begun;
  process.send?.({
    milliseconds,
    text,
    data: JSON.parse(structuredJson ?? '{}'),
    images: images.length,
    isError,
    peak: peak(),
    bare,
  });
});
process.on('disconnect', () => process.exit());
