// The plugin's settings, wherever this version of the host keeps them.
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { name } from '../launcher/package.js';

/** @typedef {import('./host.js').Values} Values */
/** @typedef {{read(): Values, save(patch: Values): Promise<void>}} Settings */

/** The settings that the plugin and its page look at. All others go to the engine unread. */
export const DEFAULTS = {
  enabled: true,
  accessMode: 'desktop',
  allowedApps: [],
  allowBrowsers: false,
  askBeforeActions: false,
  showOverlay: true,
  updateCheck: true,
};

const SCHEMA_LIBRARY = '@deepseek-ai/schemastery';
// A plugin that was added as a folder is a link, from whose target the host's packages are not seen.
const Schema = await import(SCHEMA_LIBRARY).then(
  (library) => library.default,
  () => createRequire(realpathSync(process.argv[1]))(SCHEMA_LIBRARY),
);

// Any value passes here and the engine judges it. The host would fail to boot on a bad value, or
// silently keep the previous one, which may allow more.
export const Config = Schema.object(
  Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, value]) => {
      const field = Schema.any().default(value);
      return [key, field.volatile?.() ?? field];
    }),
  ),
);

/** @param {Values} config whose volatile fields are references */
const present = (config) =>
  Object.fromEntries(
    Object.entries(config).map(([key, value]) => [
      key,
      typeof value?.get === 'function' ? value.get() : value,
    ]),
  );

/**
 * @param {import('./host.js').Context} ctx @param {Values} config @param {() => void} onChange
 * @returns {Settings}
 */
export function openSettings(ctx, config, onChange) {
  const { settings } = ctx;
  /** @param {Values} patch */
  const save = (patch) => settings.update(name, patch);
  if (settings.register) {
    try {
      const scope = settings.register(name, Config, { base: present(config) });
      scope.watch(onChange);
      return { read: () => present(scope.get()), save };
    } catch (error) {
      // The stored section is no mapping. That must neither stop the host nor mean the defaults.
      const fail = () => {
        throw error;
      };
      return { read: fail, save: fail };
    }
  }
  ctx.effect(() => settings.configure?.({ auto: false }, ctx.fiber) ?? (() => {}));
  ctx.on('loader/volatile-update', onChange);
  return { read: () => present(config), save };
}
