// Files that come in, by a drop or a pick or from the page itself, and files that go out.
import { fromBase64, toBase64 } from './base64.js';
import { make, part } from './dom.js';
import { urlOf } from './engine.js';
import { keepInTab, keptInTab } from './storage.js';

/** @import { Given, Trouble } from './frame.js' */

const GIVEN_BYTES_MAX = 256 << 20;
const KEPT_BYTES_MAX = 2 << 20; // browsers give a tab about 5 MB

/** @typedef {[path: string, base64: string, modified: number]} Packed */

/** @type {(packed: Packed) => Given} */
const unpack = ([path, base64, modified]) => ({ path, bytes: fromBase64(base64), modified });

/** Those that `./dev web LESSON.md` built in. */
export const OWN_LESSONS = [...document.querySelectorAll('script.lesson')].map((script) => {
    const name = new TextDecoder().decode(fromBase64(script.getAttribute('data-name') ?? ''));
    return unpack([`/lessons/${name}`, script.textContent ?? '', 0]);
});

/** @type {Given[]} the newest first */
let opened = JSON.parse(keptInTab('files') || '[]').map(unpack);
/** @type {Given[]} */
let ungiven = [];

/** @param {boolean} wantsAll as a new engine does */
export function filesForEngine(wantsAll) {
    const files = wantsAll ? [...OWN_LESSONS, ...opened] : ungiven;
    ungiven = [];
    return files;
}

/**
 * @param {Given[]} files
 * @param {number} room in bytes
 */
function asManyAsFit(files, room) {
    return files.filter(({ bytes }) => (room -= bytes.length) >= 0);
}

/**
 * @param {File[]} files
 * @param {(names: string[]) => void} open
 * @param {(trouble: Trouble) => void} refuse
 */
async function takeFiles(files, open, refuse) {
    if (files.reduce((sum, file) => sum + file.size, 0) > GIVEN_BYTES_MAX) {
        refuse('tooBig');
        return;
    }
    /** @param {File} file */
    const read = async (file) => ({
        path: file.name,
        bytes: new Uint8Array(await file.arrayBuffer()),
        modified: file.lastModified,
    });
    const given = await Promise.all(files.map(read)).catch(() => refuse('unreadable'));
    if (given === undefined || given.length === 0) {
        return;
    }
    const names = given.map(({ path }) => path).sort();
    ungiven.push(...given);
    opened = asManyAsFit([...given, ...opened.filter(({ path }) => !names.includes(path))], GIVEN_BYTES_MAX);
    const kept = asManyAsFit(opened, KEPT_BYTES_MAX);
    keepInTab('files', JSON.stringify(kept.map((file) => [file.path, toBase64(file.bytes), file.modified])));
    open(names);
}

/**
 * @param {(names: string[]) => void} open
 * @param {(trouble: Trouble) => void} refuse
 */
export function listenForFiles(open, refuse) {
    const picker = part('picker', HTMLInputElement);
    picker.addEventListener('change', () => {
        void takeFiles([...(picker.files ?? [])], open, refuse);
        picker.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
        const files = [...(event.dataTransfer?.files ?? [])];
        if (files.length > 0) {
            event.preventDefault();
            void takeFiles(files, open, refuse);
        }
    });
}

/** @param {{name: string, text: string}} file */
export function download({ name, text }) {
    const link = make('a', '');
    link.href = urlOf(text, 'application/octet-stream');
    link.download = name;
    link.click();
}
