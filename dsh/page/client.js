// Settings → Computer use. The host serves a plugin's page as one plain script, so it is one file.

/** @typedef {Record<string, any>} Values */
/** @typedef {(key: string, values?: Values) => string} Translate */
/**
 * @typedef {object} State
 * @property {Values} [settings] absent until the first answer
 * @property {string | null} [problem] why the model has no tools
 * @property {{stopped?: boolean, active?: boolean, problem?: string}} [desktop]
 * @property {string} [version]
 * @property {string} [newerVersion]
 */

/** @type {any} */ (window).__ModuleLoader__.load({
  id: 'deskhand',
  /** @param {(name: string) => any} hostModule */
  factory(hostModule) {
    const NAME = 'deskhand';
    const POLL_MS = 1000;
    const { createElement: h, useEffect, useId, useRef, useState } = hostModule('react');

    const en = {
      title: 'Computer use',
      intro: 'Let the agent see and operate the apps on this computer.',
      loading: 'Checking…',
      ready: 'Ready',
      readyHint: 'Pause stops every agent on this desktop at once.',
      active: 'In use',
      activeHint: 'An agent is using this desktop.',
      paused: 'Paused',
      pausedHint: 'No agent can use this desktop until you resume.',
      off: 'Off',
      offHint: 'The agent has no computer-use tools.',
      broken: 'Unavailable',
      pause: 'Pause',
      resume: 'Resume',
      retry: 'Try again',
      accessMode: 'App access',
      accessModeHint: 'Terminals and password managers are never allowed.',
      desktop: 'All apps',
      selected: 'Selected apps',
      allowedApps: 'Allowed apps',
      allowedAppsHint: 'The agent has to ask before it uses any other app.',
      allowedAppsIdle: 'Takes effect with “Selected apps”.',
      appName: 'Program name, such as notepad.exe',
      add: 'Add',
      remove: 'Remove {app}',
      allowBrowsers: 'Allow browsers',
      allowBrowsersHint: 'The agent can then reach sites where you are signed in.',
      askBeforeActions: 'Ask before every action',
      askBeforeActionsHint: 'Each click, key and text waits for your approval.',
      showOverlay: 'Show when in use',
      showOverlayHint: 'A glow at the edges of the screen, and a notice with the stop key.',
      footer: 'Changes are saved and applied at once.',
      newer: 'Version {version} is available.',
      failed: 'That did not work: {reason}',
      unreachable: 'DeepSeek Harness does not answer.',
      forbidden: 'Open this page on the computer that runs DeepSeek Harness, and sign in if asked.',
    };

    /** @type {typeof en} */
    const zh = {
      title: '电脑操作',
      intro: '允许智能体查看并操作这台电脑上的应用。',
      loading: '正在检查…',
      ready: '就绪',
      readyHint: '暂停会立即停止此桌面上的所有智能体。',
      active: '使用中',
      activeHint: '智能体正在使用此桌面。',
      paused: '已暂停',
      pausedHint: '在你恢复之前，任何智能体都无法使用此桌面。',
      off: '已关闭',
      offHint: '智能体没有电脑操作工具。',
      broken: '不可用',
      pause: '暂停',
      resume: '恢复',
      retry: '重试',
      accessMode: '应用范围',
      accessModeHint: '终端和密码管理器始终不可操作。',
      desktop: '所有应用',
      selected: '指定应用',
      allowedApps: '允许的应用',
      allowedAppsHint: '使用其他应用前，智能体须先征得你的同意。',
      allowedAppsIdle: '选择“指定应用”后生效。',
      appName: '程序名，例如 notepad.exe',
      add: '添加',
      remove: '移除 {app}',
      allowBrowsers: '允许浏览器',
      allowBrowsersHint: '智能体将能访问你已登录的网站。',
      askBeforeActions: '每次操作前询问',
      askBeforeActionsHint: '每次点击、按键和输入都需要你批准。',
      showOverlay: '使用时显示提示',
      showOverlayHint: '屏幕边缘显示光晕，并提示停止键。',
      footer: '更改会自动保存并立即生效。',
      newer: '新版本 {version} 已发布。',
      failed: '操作失败：{reason}',
      unreachable: 'DeepSeek Harness 没有响应。',
      forbidden: '请在运行 DeepSeek Harness 的电脑上打开此页面，并按提示登录。',
    };

    // deskhand's icon in outline, like the host's own. As a mask it takes the colour of the text.
    const ICON = `url("data:image/svg+xml,${encodeURIComponent(
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" stroke="#000" stroke-linejoin="round">' +
        '<rect x="1.1" y="1.1" width="13.8" height="13.8" rx="3.6" fill="none" stroke-width="1.3"/>' +
        '<path d="M5.9 4.3v6.4l1.6-1.3 1.1 2.5 1.1-.5-1.1-2.5h2z" stroke-width=".6"/></svg>',
    )}") center / contain no-repeat`;

    /** @param {string} name */
    const theme = (name) => `var(--dsw-alias-${name})`;

    const STYLE = `
      .dh-icon, [data-deskhand-entry] > svg { flex: none; background: currentColor; mask: ${ICON}; }
      [data-deskhand-entry] > svg > * { display: none; }
      .dh-icon { width: 20px; height: 20px; }
      .dh-page { container-type: inline-size; font-size: 14px; line-height: 22px; color: ${theme('label-primary')}; }
      .dh-page :is(h2, p, ul) { margin: 0; padding: 0; }
      .dh-page :where(button, input) { box-sizing: border-box; font: inherit; color: inherit; }
      .dh-page :is(button, input):focus-visible, .dh-choice label:has(:focus-visible) {
        outline: 2px solid ${theme('state-business-primary')}; outline-offset: 2px; }
      .dh-page h2 { display: flex; align-items: center; gap: 8px; font-size: 16px; font-weight: 500; line-height: 24px; }
      .dh-row { display: flex; align-items: center; gap: 8px 16px; padding: 12px 0; }
      .dh-row + .dh-row { border-top: 1px solid ${theme('border-l2')}; }
      .dh-head { padding: 0 0 14px; }
      .dh-text { flex: 1; min-width: 0; display: grid; gap: 2px; overflow-wrap: anywhere; }
      .dh-hint { font-size: 12px; line-height: 18px; color: ${theme('label-tertiary')}; }
      .dh-page .dh-footer { padding-top: 12px; border-top: 1px solid ${theme('border-l2')}; }
      .dh-page .dh-alert { padding-top: 8px; font-size: 12px; overflow-wrap: anywhere; color: ${theme('state-error-primary')}; }
      .dh-status { display: flex; align-items: center; gap: 8px 16px; margin-bottom: 4px; padding: 12px 16px;
        border-radius: 16px; background: ${theme('bg-module-platform')}; }
      .dh-status strong { font-weight: 500; }
      .dh-status strong::before { content: ''; display: inline-block; width: 8px; height: 8px; margin: 0 8px 1px 0;
        border-radius: 50%; background: var(--dh-dot, ${theme('label-caption')}); }
      .dh-status .dh-hint { white-space: pre-wrap; color: ${theme('label-secondary')}; }
      .dh-status[data-state=ready] { --dh-dot: ${theme('state-success-primary')}; }
      .dh-status[data-state=active] { --dh-dot: ${theme('state-business-primary')}; }
      .dh-status[data-state=paused] { --dh-dot: ${theme('state-warn-primary')}; }
      .dh-status[data-state=broken] { --dh-dot: ${theme('state-error-primary')}; }
      .dh-button { flex: none; height: 32px; padding: 0 14px; cursor: pointer; border-radius: 16px;
        border: 1px solid ${theme('border-l3')}; background: none; }
      .dh-button:enabled:hover, .dh-apps button:hover { background: ${theme('interactive-bg-hover')}; }
      .dh-button:disabled { opacity: .4; cursor: not-allowed; }
      .dh-button.dh-primary, .dh-button.dh-primary:enabled:hover { border-color: transparent;
        color: ${theme('label-primary-foreground')}; background: ${theme('button-primary-fill')}; }
      .dh-switch { flex: none; width: 36px; height: 20px; padding: 2px; cursor: pointer; border: none;
        border-radius: 10px; background: ${theme('border-l4')}; }
      .dh-switch::before { content: ''; display: block; width: 16px; height: 16px; border-radius: 50%; background: #fff; }
      .dh-switch[aria-checked=true] { background: ${theme('button-primary-fill')}; }
      .dh-switch[aria-checked=true]::before { translate: 16px; background: ${theme('label-primary-foreground')}; }
      .dh-choice { display: flex; padding: 3px; border-radius: 18px; background: ${theme('bg-module-platform')}; }
      .dh-choice label { position: relative; flex: auto; padding: 4px 12px; cursor: pointer; text-align: center;
        border-radius: 15px; color: ${theme('label-secondary')}; }
      .dh-choice label:has(:checked) { color: inherit; background: ${theme('bg-layer-2')}; box-shadow: 0 0 0 1px ${theme('border-l2')}; }
      .dh-choice input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit; }
      .dh-stack { flex-direction: column; align-items: stretch; }
      .dh-apps { display: flex; flex-wrap: wrap; gap: 6px; list-style: none; }
      .dh-apps:empty { display: none; }
      .dh-apps li { display: flex; align-items: center; gap: 2px; min-width: 0; padding: 3px 4px 3px 12px; font-size: 13px;
        overflow-wrap: anywhere; border-radius: 14px; background: ${theme('bg-module-platform')}; }
      .dh-apps button { flex: none; width: 22px; height: 22px; padding: 0; cursor: pointer; font-size: 16px; line-height: 1;
        border: none; border-radius: 50%; background: none; color: ${theme('label-secondary')}; }
      .dh-add { display: flex; gap: 8px; }
      .dh-add input { flex: 1; min-width: 0; height: 32px; padding: 0 10px; border-radius: 8px; text-overflow: ellipsis;
        border: 1px solid ${theme('border-l2')}; background: ${theme('bg-layer-1')}; }
      .dh-add input::placeholder { color: ${theme('label-caption')}; }
      @media (prefers-reduced-motion: no-preference) { .dh-switch::before { transition: translate .15s; } }
      @media (forced-colors: active) { .dh-switch, .dh-switch::before, .dh-choice label:has(:checked) { outline: 1px solid; } }
      @container (max-width: 400px) {
        .dh-row:has(.dh-choice), .dh-status[data-state=broken] { flex-direction: column; align-items: stretch; }
      }
      /* The host's sidebar would leave this page a few letters' width, so it goes on top meanwhile. */
      @media (max-width: 560px) {
        [role=dialog]:has(.dh-page) { flex-direction: column; }
        [role=dialog]:has(.dh-page) > div { min-height: 0; }
        [role=dialog]:has(.dh-page) > div > :first-child:not(:has(.dh-page)) { position: absolute; top: 0; right: 0; }
        [role=dialog]:has(.dh-page) > nav { width: auto; gap: 8px; padding-bottom: 16px; }
        [role=dialog]:has(.dh-page) > nav > :last-child { flex-flow: row wrap; }
      }`;

    /** @param {Translate} t @param {string} action @param {Values} [patch] @returns {Promise<State>} */
    async function send(t, action, patch) {
      const response = await fetch('/deskhand/page', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ action, patch }),
      }).catch(() => undefined);
      if (response?.ok) return response.json();
      if (response?.status === 400) throw new Error((await response.json()).error);
      throw new Error(t([401, 403].includes(response?.status ?? 0) ? 'forbidden' : 'unreachable'));
    }

    /** The plugin's state, with the changes that are still being saved laid over it. @param {Translate} t */
    function usePlugin(t) {
      const [state, setState] = useState({});
      const [unsaved, setUnsaved] = useState([]);
      const [failure, setFailure] = useState('');
      const saves = useRef(Promise.resolve());
      const actionsDone = useRef(0);
      /** @param {State} part */
      const merge = (part) => setState((/** @type {State} */ old) => ({ ...old, ...part }));

      useEffect(() => {
        let shown = true;
        (async () => {
          while (shown) {
            const before = actionsDone.current;
            const answer = await send(t, 'state').catch(({ message }) => ({ problem: message }));
            // Otherwise it may tell of the time before that action.
            if (before === actionsDone.current) merge(answer);
            await new Promise((resolve) => setTimeout(resolve, POLL_MS));
          }
        })();
        return () => void (shown = false);
      }, []);

      /** @param {string} action @param {Values} [patch] */
      async function act(action, patch) {
        setFailure('');
        await send(t, action, patch).then(merge, ({ message }) => setFailure(message));
        actionsDone.current++;
      }

      /** Saves keep their order. Other actions never wait for them. @param {Values} patch */
      function save(patch) {
        setUnsaved((/** @type {Values[]} */ patches) => [...patches, patch]);
        saves.current = saves.current.then(async () => {
          await act('save', patch);
          setUnsaved((/** @type {Values[]} */ patches) => patches.slice(1));
        });
      }

      const settings = state.settings && Object.assign({}, state.settings, ...unsaved);
      return { state: /** @type {State} */ ({ ...state, settings }), failure, act, save };
    }

    /** @param {State} state */
    function summary({ settings, problem, desktop }) {
      if (settings?.enabled === false) return 'off';
      if (problem || desktop?.problem) return 'broken';
      if (!desktop) return 'loading';
      if (desktop.stopped) return 'paused';
      return desktop.active ? 'active' : 'ready';
    }

    /** @param {{t: Translate, state: State, act(action: string): void}} props */
    function Status({ t, state, act }) {
      const word = summary(state);
      const { stopped, problem } = state.desktop ?? {};
      const hint =
        word === 'broken' ? (state.problem ?? problem) : word !== 'loading' && t(`${word}Hint`);
      /** @param {string} action */
      const button = (action) =>
        h(
          'button',
          {
            type: 'button',
            className: action === 'resume' ? 'dh-button dh-primary' : 'dh-button',
            onClick: () => act(action),
          },
          t(action),
        );
      return h(
        'div',
        { className: 'dh-status', 'data-state': word },
        h(
          'div',
          { className: 'dh-text', role: 'status' },
          h('strong', null, t(word)),
          h('p', { className: 'dh-hint' }, hint),
        ),
        word === 'broken' && button('retry'),
        stopped !== undefined && button(stopped ? 'resume' : 'pause'),
      );
    }

    /**
     * `control` is given the attributes that label it.
     * @param {{title: unknown, hint: string, className?: string, control(labels: Values): unknown}} props
     */
    function Row({ title, hint, className = '', control }) {
      const id = useId();
      return h(
        'div',
        { className: `dh-row ${className}` },
        h(
          'div',
          { className: 'dh-text' },
          h('div', { id }, title),
          h('p', { id: `${id}-hint`, className: 'dh-hint' }, hint),
        ),
        control({ 'aria-labelledby': id, 'aria-describedby': `${id}-hint` }),
      );
    }

    /** @param {{t: Translate, value: string, onChange(value: string): void, labels: Values}} props */
    function AccessMode({ t, value, onChange, labels }) {
      const name = useId();
      return h(
        'div',
        { className: 'dh-choice', role: 'radiogroup', ...labels },
        ['desktop', 'selected'].map((mode) =>
          h(
            'label',
            { key: mode },
            h('input', {
              type: 'radio',
              name,
              checked: mode === value,
              onChange: () => onChange(mode),
            }),
            t(mode),
          ),
        ),
      );
    }

    /** @param {{t: Translate, apps: string[], onChange(apps: string[]): void, labels: Values}} props */
    function AllowedApps({ t, apps, onChange, labels }) {
      const [draft, setDraft] = useState('');
      const input = useRef(null);
      const typed = draft.trim();
      /** @param {Event} event */
      function add(event) {
        event.preventDefault();
        if (typed && !apps.some((app) => app.toLowerCase() === typed.toLowerCase()))
          onChange([...apps, typed]);
        setDraft('');
        input.current.focus();
      }
      /** @param {string} app */
      function remove(app) {
        onChange(apps.filter((other) => other !== app));
        input.current.focus();
      }
      return [
        h(
          'ul',
          { key: 'list', className: 'dh-apps', ...labels },
          apps.map((app) =>
            h(
              'li',
              { key: app },
              app,
              h(
                'button',
                { type: 'button', 'aria-label': t('remove', { app }), onClick: () => remove(app) },
                '×',
              ),
            ),
          ),
        ),
        h(
          'form',
          { key: 'form', className: 'dh-add', onSubmit: add },
          h('input', {
            ref: input,
            value: draft,
            placeholder: t('appName'),
            'aria-label': t('appName'),
            spellCheck: false,
            maxLength: 1000,
            onChange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
              setDraft(target.value),
          }),
          h('button', { className: 'dh-button', disabled: !typed }, t('add')),
        ),
      ];
    }

    /** @param {{t: Translate}} props */
    function Page({ t }) {
      const { state, failure, act, save } = usePlugin(t);
      const { settings, version, newerVersion } = state;
      /** @param {string} key @returns {(labels: Values) => unknown} */
      const toggle = (key) => (labels) =>
        settings &&
        h('button', {
          type: 'button',
          role: 'switch',
          className: 'dh-switch',
          'aria-checked': settings[key] === true,
          onClick: () => save({ [key]: settings[key] !== true }),
          ...labels,
        });
      /** @param {string} key @param {(labels: Values) => unknown} control @param {Values} [more] */
      const row = (key, control, more) =>
        h(Row, { key, title: t(key), hint: t(`${key}Hint`), control, ...more });
      // The file can be edited by hand, and may hold anything.
      const apps = [...new Set([settings?.allowedApps ?? []].flat().map(String))];

      return h(
        'section',
        { className: 'dh-page' },
        h(Row, {
          className: 'dh-head',
          title: h('h2', null, h('span', { className: 'dh-icon' }), t('title')),
          hint: t('intro'),
          control: toggle('enabled'),
        }),
        h(Status, { t, state, act }),
        failure &&
          h('p', { className: 'dh-alert', role: 'alert' }, t('failed', { reason: failure })),
        settings && [
          row('accessMode', (labels) =>
            h(AccessMode, {
              t,
              labels,
              value: settings.accessMode,
              onChange: (/** @type {string} */ accessMode) => save({ accessMode }),
            }),
          ),
          row(
            'allowedApps',
            (labels) =>
              h(AllowedApps, {
                t,
                labels,
                apps,
                onChange: (/** @type {string[]} */ allowedApps) => save({ allowedApps }),
              }),
            {
              className: 'dh-stack',
              hint: t(settings.accessMode === 'selected' ? 'allowedAppsHint' : 'allowedAppsIdle'),
            },
          ),
          ...['allowBrowsers', 'askBeforeActions', 'showOverlay'].map((key) =>
            row(key, toggle(key)),
          ),
          h(
            'p',
            { key: 'footer', className: 'dh-hint dh-footer' },
            [
              `${NAME} ${version}`,
              newerVersion && t('newer', { version: newerVersion }),
              t('footer'),
            ]
              .filter(Boolean)
              .join(' · '),
          ),
        ],
      );
    }

    /**
     * The host gives every plugin's sidebar entry a gear, and has no way to ask for another icon.
     * So ours is found by its label and marked for the style sheet. Returns the way to undo it.
     * @param {Translate} t
     */
    function decorate(t) {
      const style = document.createElement('style');
      style.textContent = STYLE;
      document.head.append(style);
      /** @type {Element | undefined} */
      let marked;
      /** @param {Element} [entry] */
      const mark = (entry) => {
        if (entry === marked) return;
        marked?.removeAttribute('data-deskhand-entry');
        entry?.setAttribute('data-deskhand-entry', '');
        marked = entry;
      };
      const look = () => {
        const entries = [...document.querySelectorAll('[role=dialog] nav button')];
        const ours = entries.filter((entry) => entry.textContent === t('title'));
        mark(ours.length === 1 ? ours[0] : undefined);
      };
      const observer = new MutationObserver(look);
      observer.observe(document.body, { childList: true, subtree: true });
      look();
      return () => {
        observer.disconnect();
        mark(undefined);
        style.remove();
      };
    }

    return {
      name: NAME,
      inject: ['slots', 'locale'],
      /** @param {any} ctx */
      apply(ctx) {
        ctx.effect(() => ctx.locale.register(NAME, { en, zh }));
        const t = ctx.locale.bind(NAME);
        ctx.effect(() => decorate(t));
        const section = {
          name: 'settings.section',
          id: NAME,
          order: 50,
          label: () => t('title'),
          locale: NAME,
        };
        ctx.slots.inject(section.name, () => ctx.slots.register(section, Page));
      },
    };
  },
});
