// Runs the C off the page's thread. Its files are in memory: what it is given is written there, and
// what it changes in its state folder goes back to the page.
import { fromBase64 } from './base64.js';

/** @import { Job, Report, StateFiles } from './frame.js' */

const STATE_FOLDER = '/home/web_user/.local/state/keystep/'; // as state_path has it
const GIVEN_FOLDER = '/given';
const REPORT_EVERY_MS = 100;

/** @type {{wasm: Wasm, listener: number} | undefined} */
let loaded;
let reportedAt = 0;

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {string} module */
async function load(module) {
    const wasm = await createKeystep({ wasmBinary: fromBase64(module) });
    /** @type {(label: number, done: number) => void} */
    const hearProgress = (label, done) => {
        if (performance.now() - reportedAt >= REPORT_EVERY_MS) {
            reportedAt = performance.now();
            tell({ kind: 'progress', label: wasm.UTF8ToString(label), done });
        }
    };
    wasm.FS.mkdirTree(`${STATE_FOLDER}sessions`);
    wasm.FS.mkdirTree('/lessons');
    wasm.FS.mkdirTree(GIVEN_FOLDER);
    wasm.FS.chdir(GIVEN_FOLDER);
    return { wasm, listener: wasm.addFunction(hearProgress, 'vid') };
}

/**
 * @param {Wasm} wasm
 * @param {Job} job
 */
function writeFiles({ FS }, { given, stored }) {
    for (const { path, bytes, modified } of given) {
        FS.writeFile(path, bytes, { canOwn: true });
        FS.utime(path, modified, modified);
    }
    for (const [name, text] of stored) {
        FS.writeFile(STATE_FOLDER + name, text ?? '');
        if (text === null) {
            FS.unlink(STATE_FOLDER + name);
        }
    }
}

/**
 * @param {Wasm} wasm
 * @param {string[]} names
 * @returns {StateFiles}
 */
function readFiles({ FS }, names) {
    /** @param {string} path */
    const read = (path) => (FS.analyzePath(path).exists ? FS.readFile(path, { encoding: 'utf8' }) : null);
    return new Map(names.map((name) => [name, read(STATE_FOLDER + name)]));
}

/** @param {Job} job */
async function work(job) {
    loaded ??= await load(job.module ?? '');
    const { wasm, listener } = loaded;
    reportedAt = performance.now();
    writeFiles(wasm, job);
    const request = wasm.allocateUTF8(JSON.stringify(job.request));
    const json = wasm.UTF8ToString(wasm._keystep_answer(request, listener));
    wasm._free(request);
    tell({ kind: 'frame', json, changed: readFiles(wasm, JSON.parse(json).changed) });
}

addEventListener('message', ({ data }) => {
    work(data).catch((error) => {
        console.error(error);
        tell({ kind: 'failure' });
    });
});
