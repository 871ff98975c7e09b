// The bar that a long job puts up, with its button to stop.
import { box, part, say } from './dom.js';

const QUIET_MS = 300; // a shorter job shows nothing
let appearing = 0;

/**
 * @param {string} label
 * @param {number} done from 0 to 1
 */
export function showProgress(label, done) {
    say('job', label);
    part('progress', HTMLProgressElement).value = done;
}

export function beginWaiting() {
    say('job', '');
    box('progress').removeAttribute('value');
    appearing = setTimeout(() => (box('busy').hidden = false), QUIET_MS);
}

export function endWaiting() {
    clearTimeout(appearing);
    box('busy').hidden = true;
}

/** @param {() => void} stop */
export function listenForStop(stop) {
    box('stop').addEventListener('click', stop);
    addEventListener('keydown', (event) => {
        if (!box('busy').hidden && (event.key === 'Escape' || (event.key === 'c' && event.ctrlKey))) {
            event.preventDefault();
            stop();
        }
    });
}
