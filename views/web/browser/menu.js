// The menu: where to start, the course by track, and what this browser has kept.
import { buttonFor } from './controls.js';
import { box, fill, make, say } from './dom.js';

/** @import { Entry, Menu } from './frame.js' */
/** @import { Send } from './controls.js' */

/**
 * @param {Entry} entry
 * @param {Send} send
 */
function cardFor(entry, send) {
    const card = buttonFor(entry, send, [make('b', '', entry.label), make('span', 'muted', entry.about)]);
    card.className = entry.isChosen ? 'card chosen' : 'card';
    return card;
}

/**
 * @param {Entry} entry
 * @param {Send} send
 */
function lessonFor(entry, send) {
    const button = buttonFor(entry, send, [entry.label, make('small', 'alive', entry.standing ?? '')]);
    button.className = entry.isChosen ? 'chosen' : '';
    button.title = entry.about;
    return make('li', '', button);
}

/**
 * @param {Entry} entry
 * @param {Send} send
 */
function keptFor(entry, send) {
    const name = entry.request === undefined ? make('b', '', entry.label) : buttonFor(entry, send);
    const actions = (entry.actions ?? []).map((action) => buttonFor(action, send));
    return make('li', '', name, make('span', 'muted', entry.about), ...actions);
}

/**
 * @param {Menu} menu
 * @param {Send} send
 */
function menuParts({ start, extras, open, tracks, kept, keptTitle }, send) {
    const starter = cardFor(start, send);
    const opener = cardFor(open, send);
    starter.className = 'card start';
    opener.addEventListener('click', () => box('picker').click());
    const sections = tracks.map(({ title, entries }) =>
        make('section', '', make('h2', '', title), make('ol', '', ...entries.map((entry) => lessonFor(entry, send)))),
    );
    const list = make('ul', '', ...kept.map((entry) => keptFor(entry, send)));
    return [
        starter,
        make('div', 'extras', ...extras.map((entry) => cardFor(entry, send)), opener),
        make('div', 'tracks', ...sections),
        ...(kept.length === 0 ? [] : [make('section', 'kept', make('h2', '', keptTitle), list)]),
    ];
}

/**
 * @param {Menu} menu
 * @param {Send} send
 * @param {boolean} isByKeys so the focus follows what is chosen
 */
export function showMenu(menu, send, isByKeys) {
    document.title = 'keystep';
    say('badge', '');
    say('title', 'keystep');
    say('status', menu.tagline);
    say('notice', menu.notice);
    box('notice').className = menu.isGoodNews ? 'alive' : 'dead';
    fill(box('course'), menu, () => menuParts(menu, send));
    const chosen = box('course').querySelector('.chosen');
    if (isByKeys && chosen instanceof HTMLElement) {
        chosen.focus();
    }
}
