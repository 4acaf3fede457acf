// An application that offers only IAccessible.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertRejected, SAMPLE, useStage } from '../support/stage.js';

describe('an MSAA server', () => {
    const stage = useStage();

    async function open() {
        const agent = await stage.connect();
        const app = await stage.fixture(agent, 'msaa_server');
        return { agent, app, state: await agent.observe(app.window) };
    }

    it('shows the visible rows of a long list without being asked about the rest', async () => {
        const { app, state } = await open();
        assert.deepEqual(
            state.all('listitem').map(({ name }) => name),
            [5000, 5001, 5002, 5003, 5004].map((number) => `Message ${number}`),
        );
        assert.deepEqual(state.all('button').map(({ name }) => name), ['Send']);
        await app.command('report');
        assert.ok(app.events('state')[0].row_questions < 200);
    });

    it('is operated through its actions and values', async () => {
        const { agent, app, state: first } = await open();
        let state = first;
        for (const [role, name, action] of [
            ['button', 'Send', 'invoke'],
            ['checkbox', 'Urgent', 'toggle'],
        ]) {
            const element_index = state.find(role, name).index;
            state = await agent.act(state, 'secondary_action', { element_index, action });
        }
        assert.match(state.find('checkbox', 'Urgent').line, / checked /);

        const element_index = state.find('edit', 'Subject').index;
        state = await agent.act(state, 'set_value', { element_index, value: SAMPLE });
        assert.equal(state.status, 'verified');
        assert.deepEqual(await app.input(), [
            { event: 'clicked', name: 'Send' },
            { event: 'clicked', name: 'Urgent' },
            { event: 'changed', name: 'Subject', value: SAMPLE },
        ]);
    });

    it('follows a row that an insertion has moved', async () => {
        const { agent, app, state } = await open();
        const element_index = state.find('listitem', 'Message 5001').index;
        await app.command('insert');
        const after = await agent.act(state, 'secondary_action', { element_index, action: 'select' });
        assert.equal(await app.value('Messages'), 'Message 5001');
        assert.equal(after.find('listitem', 'Message 5001').index, element_index);
    });

    it('is never asked for its password, and gets no keys there', async () => {
        const { agent, app, state } = await open();
        assert.match(state.find('edit', 'Code').line, / password /);
        await app.command('focus Code');
        const reply = await agent.attempt(state, 'type_text', { text: 'x', input_mode: 'keys' });
        assertRejected(reply, 'NOT_EDITABLE');
        assert.deepEqual(await app.received('password_read', 'typed'), []);
    });
});
