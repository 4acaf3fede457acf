// The engine's `deskhand/...` methods and `_meta` keys, where the plugin's use does not show them.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { assertRejected, useStage } from '../e2e/support/stage.js';

const send = (agent, method, params) => agent.client.request({ method, params }, ResultSchema);
const list = (agent) => agent.call('computer_list_windows');

describe('extensions', () => {
  const stage = useStage();

  it('run no call until valid settings have been given', async () => {
    const agent = await stage.connect({ args: ['--no-config'], settings: { broken: true } });
    assertRejected(await list(agent), 'DISABLED');
    await assert.rejects(send(agent, 'deskhand/settings', {}), /must be a JSON object/);
    await assert.rejects(send(agent, 'deskhand/settings', { settings: { audit: 1 } }), /audit/);
    assertRejected(await list(agent), 'DISABLED');
    await send(agent, 'deskhand/settings', { settings: {} });
    assert.equal((await list(agent)).status, 'observed');
  });

  it('refuse values of the wrong type', async () => {
    const agent = await stage.connect();
    await assert.rejects(send(agent, 'deskhand/endTurn', { owner: 1 }), /owner must be/);
    for (const [key, value] of Object.entries({ owner: 1, textOnly: 'yes', maxImagePixels: '9' })) {
      const params = { name: 'computer_list_windows', _meta: { [`deskhand/${key}`]: value } };
      await assert.rejects(send(agent, 'tools/call', params), { code: -32602 });
    }
  });

  it('stop every client, whatever settings follow, until a resume', async () => {
    const [agent, other] = [await stage.connect(), await stage.connect()];
    assert.equal((await send(agent, 'deskhand/stop')).stopped, true);
    await send(agent, 'deskhand/settings', { settings: { enabled: true } });
    assertRejected(await list(other), 'STOPPED');
    assert.deepEqual(await send(other, 'deskhand/status'), { stopped: true, active: false });
    await send(agent, 'deskhand/resume');
    assert.equal((await list(other)).status, 'observed');
  });
});
