// @ts-check
// The interruptions that real apps put in a test's way.
import { boot, report } from './api.js';
import { tile } from './icons.js';
import { dialog } from './overlays.js';

/** @type {Record<string, {name: string, no: string, yes: string, picture: string} | undefined>} */
const popupOn = {
  'sign-in': { name: 'consent', no: 'rejectAll', yes: 'acceptAll', picture: 'sprout' },
  home: { name: 'promotion', no: 'noThanks', yes: 'claimOffer', picture: 'ticket' },
  settings: { name: 'update', no: 'later', yes: 'updateNow', picture: 'settings' },
  account: { name: 'rating', no: 'notNow', yes: 'rateNow', picture: 'heart' },
  checkout: { name: 'permission', no: 'deny', yes: 'allow', picture: 'home' },
};

const unanswered = new Set(boot.popups?.filter((name) => !boot.shopper.answered?.includes(name)));

/** Shows the screen's popup, if it is switched on and not yet answered. @param {string} screen */
export function interrupt(screen) {
  const popup = popupOn[screen];
  if (!popup || !unanswered.has(popup.name)) return;
  dialog(popup.name, [{ key: popup.no }, { key: popup.yes, look: 'primary' }], {
    art: tile({ picture: popup.picture, hue: 30 }),
    onanswer() {
      unanswered.delete(popup.name);
      report({ answered: popup.name });
    },
  });
}
