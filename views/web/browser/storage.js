// What outlasts a reload. The C's state folder is in localStorage, a file to a key; what belongs to
// one tab is in sessionStorage. A browser may refuse either, so the page has its own copy too.

/** @import { StateFiles } from './frame.js' */

const PREFIX = 'keystep/';
const STATE_FILE = /^keystep\/(progress\.json|sessions\/session-\d+\.redis)$/;

/** @type {StateFiles} */
const stateFiles = new Map();
/** @type {StateFiles} that the engine has not been given */
let unsent = new Map();
/** @type {Set<string>} that the browser would not take */
const unstored = new Set();

/**
 * @template T
 * @param {() => T} use
 * @returns {T | undefined} if the storage is off or full
 */
function unlessRefused(use) {
    try {
        return use();
    } catch {
        return undefined;
    }
}

/**
 * @param {string | null} key
 * @param {string | null} text
 */
function takeIn(key, text) {
    const name = STATE_FILE.exec(key ?? '')?.[1];
    if (name !== undefined) {
        stateFiles.set(name, text);
        unsent.set(name, text);
    }
}

export function loadStateFiles() {
    unlessRefused(() => Object.entries(localStorage))?.forEach(([key, text]) => takeIn(key, text));
    addEventListener('storage', ({ key, newValue }) => takeIn(key, newValue)); // another tab's
}

/** @param {boolean} wantsAll as a new engine does */
export function stateForEngine(wantsAll) {
    const files = wantsAll ? stateFiles : unsent;
    unsent = new Map();
    return files;
}

/**
 * Returns whether everything so far is stored.
 * @param {StateFiles} changed
 */
export function storeStateFiles(changed) {
    for (const [name, text] of changed) {
        // Another tab has written this session meanwhile. The engine will be told, and choose another.
        if (unsent.has(name) && name.startsWith('sessions/')) {
            continue;
        }
        if ((stateFiles.get(name) ?? null) !== text) {
            stateFiles.set(name, text);
            unstored.add(name);
        }
    }
    for (const name of unstored) {
        const text = stateFiles.get(name) ?? null;
        unlessRefused(() => {
            if (text === null) {
                localStorage.removeItem(PREFIX + name);
            } else {
                localStorage.setItem(PREFIX + name, text);
            }
            unstored.delete(name);
        });
    }
    return unstored.size === 0;
}

/** @param {'draft' | 'files'} name */
export const keptInTab = (name) => unlessRefused(() => sessionStorage.getItem(PREFIX + name)) ?? '';

/**
 * @param {'draft' | 'files'} name
 * @param {string} text
 */
export function keepInTab(name, text) {
    unlessRefused(() => {
        sessionStorage.removeItem(PREFIX + name); // so that a refusal leaves nothing stale
        sessionStorage.setItem(PREFIX + name, text);
    });
}
