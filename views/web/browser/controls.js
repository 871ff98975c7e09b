// Buttons, lists and dialogs. Each control carries its own request, so nothing here knows what one does.
import { linkTo } from './address.js';
import { box, fill, make, part, say } from './dom.js';

/** @import { Ask, Control, Dialog, Frame, List } from './frame.js' */
/** @typedef {(request: Ask) => void} Send */

/**
 * @param {Control} control
 * @param {Send} send
 * @param {(Node | string)[]} [children]
 */
export function buttonFor({ label, request, question }, send, children = [label]) {
    const button = make('button', '', ...children);
    button.addEventListener('click', () => {
        if (request !== undefined && (question === undefined || confirm(question))) {
            send(request);
        }
    });
    return button;
}

/**
 * @param {List} list
 * @param {Send} send
 */
function listFor({ label, options }, send) {
    const list = make('select', '', ...[{ label }, ...options].map((option) => new Option(option.label)));
    list.setAttribute('aria-label', label);
    list.addEventListener('change', () => {
        const request = options[list.selectedIndex - 1]?.request;
        list.selectedIndex = 0;
        if (request !== undefined) {
            send(request);
        }
    });
    return list;
}

/**
 * @param {Frame} frame
 * @param {Send} send
 */
export function showControls({ header, tools, lists, choices }, send) {
    /** @param {Control[]} controls */
    const buttons = (controls) => controls.map((control) => buttonFor(control, send));
    const focused = [...document.querySelectorAll('nav button')].findIndex((button) => button.matches(':focus'));
    fill(box('actions'), header, () => buttons(header));
    fill(box('choices'), choices, () => buttons(choices));
    fill(box('tools'), [tools, lists], () => [...buttons(tools), ...lists.map((list) => listFor(list, send))]);
    const successor = document.querySelectorAll('nav button')[focused];
    if (successor instanceof HTMLElement) {
        successor.focus();
    }
}

/** @param {string} text */
function tableOf(text) {
    /** @param {string} row */
    const cells = (row) => row.split('\t').map((cell, i) => make(i === 0 ? 'th' : 'td', '', cell));
    return make('table', '', ...text.split('\n').map((row) => make('tr', '', ...cells(row))));
}

/**
 * @param {Dialog} dialog
 * @param {Send} send
 */
export function showDialog({ title, words = '', tables = [], buttons = [], text = '', link }, send) {
    const field = part('text', HTMLTextAreaElement);
    say('dialog-title', title);
    say('dialog-words', words);
    fill(box('tables'), tables, () => tables.map(tableOf));
    fill(box('buttons'), buttons, () => buttons.map((button) => buttonFor(button, send)));
    field.value = link === undefined ? text : linkTo(link);
    field.rows = link === undefined ? Math.min(text.split('\n', 18).length + 1, 18) : 4;
    field.hidden = box('copy').hidden = field.value === '';
    field.setAttribute('aria-label', title);
    part('dialog', HTMLDialogElement).showModal();
    field.setSelectionRange(0, link === undefined ? 0 : field.value.length);
    field.scrollTop = box('dialog').scrollTop = 0;
}

/** @param {() => void} resume */
export function listenInDialog(resume) {
    const dialog = part('dialog', HTMLDialogElement);
    const field = part('text', HTMLTextAreaElement);
    box('copy').addEventListener('click', () => {
        field.select();
        document.execCommand('copy'); // the newer call is not there over plain HTTP
    });
    dialog.addEventListener('click', ({ target }) => {
        if (target instanceof HTMLButtonElement) {
            dialog.close();
        }
    });
    dialog.addEventListener('close', resume);
}
