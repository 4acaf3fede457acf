// An X server that is suspended, and a resident of another version.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { allReleased, LONG_DRAG } from '../support/devices.js';
import { ownStage, processesOf, whileSuspended } from '../support/processes.js';
import { assertRejected, program, until } from '../support/stage.js';

const SILENT = /the desktop has not answered/;
const serverOf = (stage) => processesOf(stage).find(({ command }) => /^Xvfb/.test(command)).pid;

describe('a suspended X server', () => {
  for (const withResident of [false, true])
    it(`is reported in seconds, ${withResident ? 'with' : 'without'} a resident`, async (t) => {
      const stage = await ownStage(t);
      const agent = await stage.connect();
      if (withResident) await agent.call('computer_list_windows');
      await whileSuspended(serverOf(stage), async () => {
        const started = Date.now();
        const [status, doctor, call, reply] = await Promise.all([
          stage.deskhand(['status']),
          stage.deskhand(['doctor']),
          stage.deskhand(['call', 'computer_list_windows']),
          agent.call('computer_list_windows'),
        ]);
        const stop = await stage.deskhand(['stop']);
        assert.ok(Date.now() - started < 40_000);
        for (const ended of [status, doctor, call, stop]) assert.equal(ended.status, 1);
        for (const said of [status.stderr, call.stdout, stop.stderr]) assert.match(said, SILENT);
        assert.match(doctor.stdout, /fail +display +the desktop does not answer/);
        assertRejected(reply, 'DESKTOP_UNAVAILABLE');
        assert.equal(/the stop was sent/.test(stop.stderr), withResident);
      });
      const after = await agent.call('computer_list_windows');
      assert.equal(after.code ?? after.status, withResident ? 'STOPPED' : 'observed');
    });

  it('ends an action, which does not go on when the server does', async (t) => {
    const stage = await ownStage(t);
    const { agent, fixture, state } = await stage.open('canvas');
    const drag = agent.attempt(state, 'drag', LONG_DRAG);
    await fixture.waitFor({ event: 'down' });
    const reply = await whileSuspended(serverOf(stage), () => drag);
    assert.deepEqual([reply.status, reply.code], ['outcome_unknown', 'DESKTOP_UNAVAILABLE']);
    await allReleased(fixture);
    assert.ok(fixture.events('up')[0].x < 400);
    await agent.observe(fixture.window);
  });
});

describe('an unused resident of another version', () => {
  it('makes way, but not while the clipboard would go with it', async (t) => {
    const stage = await ownStage(t);
    const version = (await stage.deskhand(['--version'])).stdout.split(/\s/)[1];
    const other = join(stage.scratch(), 'deskhand');
    const bytes = readFileSync(program, 'latin1').replaceAll(version, version.replace(/\d/g, '9'));
    writeFileSync(other, bytes, { encoding: 'latin1', mode: 0o700 });
    const callOther = async () => (await stage.run(other, ['call', 'computer_list_windows'])).stdout;
    const pasted = async () => (await stage.run('xclip', ['-o', '-selection', 'c'])).stdout;
    async function copy(text) {
      stage.spawn('sh', ['-c', `printf ${text} | xclip -selection c`]);
      await until(async () => (await pasted()) === text, 'the copy');
    }

    await copy('mine');
    const { agent, fixture, state } = await stage.open('canvas');
    const steps = [
      { tool: 'click', x: 90, y: 90 },
      { tool: 'type_text', text: 'pasted' },
    ];
    await agent.act(state, 'run_steps', { steps });
    await fixture.waitFor({ event: 'paste' });
    const held = await pasted();
    assert.ok(held);
    assert.match(await callOther(), /is in use on this desktop/);
    await agent.close();
    const answer = await until(async () => {
      const said = await callOther();
      return !/is in use/.test(said) && said;
    }, 'the client to be missed');
    assert.match(answer, /holds what is on the clipboard/);
    assert.equal(await pasted(), held);

    await copy('newer');
    await until(async () => /"observed"/.test(await callOther()), 'it to make way');
    assert.equal(await pasted(), 'newer');
  });
});
