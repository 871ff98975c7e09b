// The script of `keystep export --format html`: screens that were drawn beforehand, with no engine.
import { box, say } from './dom.js';
import { isBrowsersKey, listenForMoves } from './moving.js';
import { fitCells, showLabels, showPlace, showScreen } from './view.js';

/** @import { Slides } from './frame.js' */

/** @type {Slides} */
const { labels, chapters, first, screens } = JSON.parse(box('slides').textContent ?? '');
const widest = Math.max(...screens.map(({ picture }) => picture.columns));
const tallest = Math.max(...screens.map(({ picture }) => picture.rows.length));
let shown = 1;

/** @param {number} wanted from 1 */
function showSlide(wanted) {
    shown = Math.min(Math.max(wanted, 1), screens.length);
    fitCells(widest, tallest);
    showScreen(screens[shown - 1], widest);
    showPlace({ at: shown, count: screens.length, chapters });
    say('aside', shown === 1 || shown === screens.length ? labels.onlySlides : '');
}

function followAddress() {
    const named = Number(new URLSearchParams(location.hash.slice(1)).get('screen'));
    showSlide(Number.isInteger(named) ? named - first + 1 : 1);
}

/**
 * @param {number} wanted
 * @param {boolean} replaces the place in the browser's history, as a mere step does
 */
function goToSlide(wanted, replaces) {
    showSlide(wanted);
    history[replaces ? 'replaceState' : 'pushState'](null, '', `#screen=${shown + first - 1}`);
}

/** @type {Record<string, number | undefined>} */
const MOVES = {
    ArrowRight: 1,
    PageDown: 1,
    ' ': 1,
    ArrowDown: 1,
    Enter: 1,
    ArrowUp: -1,
    ArrowLeft: -1,
    PageUp: -1,
    Home: -Infinity,
    End: Infinity,
};

addEventListener('keydown', (event) => {
    const move = MOVES[event.key];
    if (move !== undefined && !isBrowsersKey(event)) {
        event.preventDefault();
        goToSlide(shown + move, true);
    } else if (event.key === 't' && !isBrowsersKey(event)) {
        box('chapters').focus();
    }
});
addEventListener('popstate', followAddress);
addEventListener('resize', () => showSlide(shown));
listenForMoves((forward) => goToSlide(shown + (forward ? 1 : -1), true), goToSlide);
document.body.className = 'slides';
document.body.style.setProperty('--rows', String(tallest));
box('player').hidden = false;
showLabels(labels);
followAddress();
