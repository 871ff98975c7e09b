// Keeps the browser's address and history in step with the C's address.

/** @import { Address } from './frame.js' */

const REWRITE_EVERY_MS = 350; // Safari allows 100 in 30 seconds
const WITHIN_A_PLACE = ['screen', 'step', 'back', 'question', 'workload', 'lang'];

/** @type {Address} */
let shownAddress = {};
let rewrittenAt = -Infinity;
let rewriting = 0;

/** @param {string} hash */
const addressOf = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

/** @param {Address} address */
const hashOf = (address) => `#${new URLSearchParams(address)}`;

/** @param {Address} address */
const placeOf = (address) =>
    JSON.stringify(Object.entries(address).filter(([name]) => !WITHIN_A_PLACE.includes(name)));

export const addressInBar = () => addressOf(location.hash);
export const latestAddress = () => shownAddress;

/**
 * The folder of a page on disk is nobody else's business, and would be wrong for them.
 * @param {Address} address
 */
export function linkTo(address) {
    const page = location.href.replace(/#.*/, '');
    return (location.protocol === 'file:' ? page.replace(/.*\//, '') : page) + hashOf(address);
}

/** @param {string} text */
export function addressInText(text) {
    const hash = /^\s*(?:\S*\.html?|https?:\S*)(#\w+=\S*)\s*$/.exec(text)?.[1];
    return hash === undefined ? undefined : addressOf(hash);
}

/**
 * A browser may refuse when there have been too many. The next will put the address right.
 * @param {'pushState' | 'replaceState'} way
 * @param {Address} address
 */
function writeHistory(way, address) {
    try {
        history[way]('ours', '', hashOf(address));
    } catch (error) {
        console.warn(error);
    }
}

function rewrite() {
    clearTimeout(rewriting);
    rewrittenAt = performance.now();
    writeHistory('replaceState', shownAddress);
}

/**
 * Back leaves a place or undoes a jump. It does not walk through every step.
 * @param {Address} address
 * @param {'step' | 'jump' | 'history'} by what it was reached
 */
export function showAddress(address, by) {
    const isTheSame = hashOf(address) === hashOf(shownAddress);
    // An empty sandbox has a name of its own only until something is typed in it.
    const isRenamed = shownAddress.show === 'sandbox' && 'session' in address;
    const isElsewhere = by === 'jump' || (placeOf(address) !== placeOf(shownAddress) && !isRenamed);
    if (by !== 'history' && isElsewhere && !isTheSame) {
        rewrite();
        writeHistory('pushState', address);
    } else if (by === 'history' || !isTheSame) {
        clearTimeout(rewriting);
        rewriting = setTimeout(rewrite, rewrittenAt + REWRITE_EVERY_MS - performance.now());
    }
    shownAddress = address;
}

/** @param {(address: Address) => void} go */
export function listenForHistory(go) {
    addEventListener('popstate', ({ state }) => {
        const address = addressInBar();
        clearTimeout(rewriting);
        if (state === 'ours') { // going back does not undo a choice of language
            delete address.lang;
        }
        go(address);
    });
}
