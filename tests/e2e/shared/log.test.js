// The log that CU_LOG turns on.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertRejected, nativePath, onWindows, useStage } from '../support/stage.js';

describe('the log', () => {
  const stage = useStage();

  async function connect(level) {
    const home = stage.scratch();
    const agent = await stage.connect({ env: { CU_HOME: nativePath(home), CU_LOG: level } });
    const path = join(home, 'deskhand.log');
    return { agent, home, path, read: () => readFileSync(path, 'utf8') };
  }

  it('has the calls of its own client, and nothing that was shown or typed', async () => {
    const quiet = await connect('');
    const fixture = await stage.fixture(quiet.agent, 'form', { title: 'Zebra ledger' });
    const { agent, path, read } = await connect('debug');
    let state = await agent.observe(fixture.window);
    for (const input_mode of ['keys', 'auto'])
      state = await agent.act(state, 'type_text', { text: 'quokka', input_mode });
    const element_index = state.find('edit', 'Notes').index;
    state = await agent.act(state, 'set_value', { element_index, value: 'wombat' });
    state = await agent.click(state, 'button', 'Apply');
    const steps = [{ tool: 'click', name: 'Narwhal' }];
    assertRejected(await agent.attempt(state, 'run_steps', { steps }), 'ELEMENT_UNKNOWN');
    await agent.call('computer_read', { window: fixture.window });
    await quiet.agent.call('computer_list_apps');

    const log = read();
    for (const line of log.trimEnd().split('\n'))
      assert.match(line, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z (warn |info |debug) \d+ \S/);
    assert.match(log, /info .* client \d+ connected/);
    assert.match(log, /debug \d+ (#\d+) computer_click: started[^]*\1 computer_click: dispatched/);
    assert.match(log, /computer_run_steps: rejected ELEMENT_UNKNOWN in \d+ ms/);
    assert.doesNotMatch(log, /zebra|quokka|wombat|narwhal|apply|notes|one two|hunter2|list_apps/i);
    assert.deepEqual(readdirSync(quiet.home), ['audit']);
    if (!onWindows) assert.equal(statSync(path).mode & 0o777, 0o600);
  });

  it('leaves out what is below its level, and starts afresh at its limit', async () => {
    const { agent, path, read } = await connect('info');
    const old = 'old\n'.repeat(512 * 1024);
    writeFileSync(path, old);
    await agent.call('computer_list_windows');
    assert.match(read(), /computer_list_windows: observed/);
    assert.doesNotMatch(read(), /old|debug/);
    assert.equal(statSync(`${path}.1`).size, old.length);
  });

  it('refuses a level that there is not', async () => {
    const { status, stderr } = await stage.deskhand(['mcp'], { env: { CU_LOG: 'verbose' } });
    assert.equal(status, 2);
    assert.match(stderr, /CU_LOG is "verbose", but it must be debug, info or warn/);
  });
});
