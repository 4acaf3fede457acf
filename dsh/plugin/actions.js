// What the settings page can ask for. Each action answers with the part of the state that it may
// have changed, so that the answer to a slow save cannot undo a pause on the screen.
import { version } from '../launcher/package.js';
import { DEFAULTS } from './settings.js';

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value);

/** @param {any} patch */
function checkPatch(patch) {
  if (kindOf(patch) !== kindOf({})) throw new Error('patch must be an object');
  const kinds = new Map(Object.entries(DEFAULTS).map(([key, value]) => [key, kindOf(value)]));
  for (const [key, value] of Object.entries(patch))
    if (kinds.get(key) !== kindOf(value)) throw new Error(`the page cannot set ${key} to that`);
}

/**
 * @param {import('./engine.js').Engine} engine @param {import('./settings.js').Settings} settings
 * @param {import('./offer.js').Offer} offer @param {() => string | undefined} newerVersion
 * @returns {import('./route.js').Actions}
 */
export function pageActions(engine, settings, offer, newerVersion) {
  const configuration = () => ({ settings: settings.read(), problem: offer.problem ?? null });
  const state = async () => {
    const desktop = await engine.control('status').catch(({ message }) => ({ problem: message }));
    return { ...configuration(), desktop, version, newerVersion: newerVersion() };
  };
  return {
    state,
    pause: async () => ({ desktop: await engine.control('stop') }),
    resume: async () => ({ desktop: await engine.control('resume') }),
    async save({ patch }) {
      checkPatch(patch);
      await settings.save(patch);
      await offer.update();
      return configuration();
    },
    async retry() {
      engine.forgetPath();
      await offer.update();
      return state();
    },
  };
}
