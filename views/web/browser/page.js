// The script of keystep.html. Requests wait in a queue, go to the engine one by one, and each frame
// that comes back is shown.
import { addressInBar, latestAddress, listenForHistory, showAddress } from './address.js';
import { beginWaiting, endWaiting, listenForStop, showProgress } from './busy.js';
import { listenInDialog, showControls, showDialog } from './controls.js';
import { box, say } from './dom.js';
import { Engine } from './engine.js';
import { download, filesForEngine, listenForFiles, OWN_LESSONS } from './files.js';
import { showMenu } from './menu.js';
import { listenForMoves } from './moving.js';
import { loadStateFiles, stateForEngine, storeStateFiles } from './storage.js';
import { listenForTyping, selectTypedLine, showLine, typedLine } from './typing.js';
import { fitCells, showLabels, showPlace, showScreen } from './view.js';

/** @import { Address, Ask, Frame, Labels, Trouble } from './frame.js' */
/** @typedef {{request: Ask, by: 'step' | 'jump' | 'history', trouble?: Trouble}} Waiting */

const COLUMNS_WANTED = 80; // what every picture is made to fit
const ROWS_WANTED = 17;
const ONLY_THE_LATEST = ['look', 'tick', 'jump'];

/** @type {Waiting[]} the first is with the engine */
const queue = [];
let engine = new Engine(showProgress);
/** @type {Labels | undefined} */
let shownLabels;
let ticking = 0;

/**
 * @param {Trouble | undefined} trouble the browser's
 * @param {string} [refusal] the engine's
 */
const showTrouble = (trouble, refusal) => say('trouble', refusal ?? (trouble && shownLabels?.[trouble]) ?? '');

/**
 * @param {Frame} frame
 * @param {Ask} request
 */
function showFrame(frame, request) {
    const isAnotherView = box('menu').hidden === (frame.menu !== undefined);
    shownLabels = frame.labels;
    showLabels(frame.labels);
    say('working', frame.labels.working);
    say('stop', frame.labels.stop);
    say('close', frame.labels.close);
    say('copy', frame.labels.copy);
    showControls(frame, send);
    box('menu').hidden = frame.menu === undefined;
    box('player').hidden = frame.screen === undefined;
    box('moves').hidden = frame.place === undefined;
    document.body.style.setProperty('--rows', String(Math.max(request.rows ?? 0, ROWS_WANTED)));
    if (isAnotherView) {
        box('menu').scrollTop = 0;
    }
    if (frame.menu !== undefined) {
        showMenu(frame.menu, send, request.do === 'key' && !isAnotherView);
    }
    if (frame.screen !== undefined) {
        showScreen(frame.screen, request.columns ?? 0);
    }
    if (frame.place !== undefined) {
        showPlace(frame.place);
    }
    showLine(frame, request, queue.length === 1);
    if (frame.dialog !== undefined) {
        showDialog(frame.dialog, send);
    }
    if (frame.download !== undefined) {
        download(frame.download);
    }
    if (frame.delay >= 0) {
        ticking = setTimeout(() => send({ do: 'tick' }), frame.delay);
    }
}

/** @param {Address} address */
function starting(address) {
    const lessons = OWN_LESSONS.map(({ path }) => path);
    return { do: 'start', language: navigator.language, lessons, address, line: '' };
}

/**
 * A new engine goes to where the last frame was, from what is stored; or to the menu, if it was
 * going there that failed. Nothing more can be done for one that fails at the menu.
 * @param {Ask} failed
 * @param {Trouble} trouble
 */
function restart(failed, trouble) {
    const wasStarting = failed.do === 'start';
    queue.length = 0;
    engine.stop();
    selectTypedLine();
    if (!wasStarting || Object.keys(failed.address ?? {}).length > 0 || trouble === 'restarted') {
        engine = new Engine(showProgress);
        queue.push({ request: starting(wasStarting ? {} : latestAddress()), by: 'history', trouble });
    } else {
        box('unfit').hidden = false;
    }
}

/** @param {Waiting} waiting */
async function answer({ request: bare, by, trouble }) {
    const request = { line: typedLine(), ...bare, ...fitCells(COLUMNS_WANTED, ROWS_WANTED) };
    const isNew = request.do === 'start';
    clearTimeout(ticking);
    beginWaiting();
    const outcome = await engine.run({ request, given: filesForEngine(isNew), stored: stateForEngine(isNew) });
    endWaiting();
    if (outcome.kind !== 'frame') {
        restart(request, outcome.kind === 'ended' ? 'restarted' : 'crashed');
        return;
    }
    /** @type {Frame} */
    const frame = JSON.parse(outcome.json);
    const isStored = storeStateFiles(outcome.changed);
    showFrame(frame, request);
    showAddress(frame.address, frame.isJump ? 'jump' : by);
    if (request.do !== 'look') {
        showTrouble(trouble ?? (isStored ? undefined : 'noStorage'), frame.trouble);
    }
    queue.shift();
}

async function answerAll() {
    document.body.ariaBusy = 'true';
    while (queue.length > 0) {
        const waiting = queue[0];
        await answer(waiting).catch((error) => {
            console.error(error);
            restart(waiting.request, 'crashed');
        });
    }
    document.body.ariaBusy = 'false';
}

/**
 * @param {Ask} request
 * @param {Waiting['by']} [by]
 */
function send(request, by = 'step') {
    const last = queue[queue.length - 1];
    if (queue.length > 1 && last.request.do === request.do && ONLY_THE_LATEST.includes(request.do)) {
        last.request = request;
        last.by = by === 'jump' ? by : last.by;
    } else if (queue.push({ request, by }) === 1) {
        void answerAll();
    }
}

loadStateFiles();
listenForStop(() => engine.stop());
listenForTyping(send, () => queue.some(({ request }) => request.do === 'key'));
listenForMoves(
    (forward) => send({ do: 'press', key: forward ? 'PageDown' : 'PageUp' }),
    (to, isDragging) => send({ do: 'jump', to }, isDragging ? 'step' : 'jump'),
);
listenForHistory((address) => send({ do: 'go', address }, 'history'));
listenForFiles((names) => send({ do: 'go', address: { file: names.join('/') } }), showTrouble);
addEventListener('resize', () => send({ do: 'look' }));
listenInDialog(() => send({ do: 'look' }));
send(starting(addressInBar()), 'history');
box('unfit').hidden = true;
