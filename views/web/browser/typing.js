// The keyboard and the input. The browser edits the line, so that input methods work; the C gets
// the keys that mean something, each with the line as it then stands.
import { addressInText } from './address.js';
import { box, isTouched, part, say } from './dom.js';
import { isBrowsersKey } from './moving.js';
import { keepInTab, keptInTab } from './storage.js';

/** @import { Ask, Frame, Line } from './frame.js' */
/** @import { Send } from './controls.js' */

const KEYS_OVER_A_LINE = ['Enter', 'Escape', 'Tab', 'ArrowUp', 'ArrowDown', 'PageUp', 'PageDown'];
const KEYS_WITHIN_A_LINE = ['ArrowLeft', 'ArrowRight', 'Home', 'End', 'Backspace'];

const input = part('input', HTMLInputElement);
/** @type {Line | undefined} */
let shownLine;
const [arrival] = performance.getEntriesByType('navigation');
const wasReloaded = arrival instanceof PerformanceNavigationTiming && arrival.type === 'reload';
let draft = wasReloaded ? keptInTab('draft') : '';

export const typedLine = () => input.value;
export const selectTypedLine = () => input.setSelectionRange(0, input.value.length);

/**
 * @param {Frame} frame
 * @param {Ask} request that it answers
 * @param {boolean} mayFocus not while keys are waiting, which what is typed next would overtake
 */
export function showLine({ line, choices }, { line: sent = '', key }, mayFocus) {
    shownLine = line;
    box('line').hidden = line === undefined;
    say('hint', line?.hint ?? '');
    if (line === undefined) {
        return;
    }
    if (line.text !== sent) {
        input.value = line.text + (input.value.startsWith(sent) ? input.value.slice(sent.length) : '');
    }
    input.value ||= line.isPrompt ? draft : '';
    draft = '';
    keepInTab('draft', line.isPrompt ? input.value : '');
    input.placeholder = line.label;
    input.setAttribute('aria-label', line.label);
    say('enter', line.button);
    box('line').classList.toggle('idle', !line.isOpen || choices.length > 0);
    if (!line.isOpen && mayFocus) {
        input.blur();
    } else if (mayFocus && (!isTouched() || key === '/') && document.activeElement === document.body) {
        input.focus({ preventScroll: true }); // on a phone its keyboard would cover the picture
    }
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} areKeysWaiting
 */
function isForEngine(event, areKeysWaiting) {
    const { key, target } = event;
    const isCharacter = [...key].length === 1;
    if (key === 'Tab') {
        return !event.shiftKey && box('menu').hidden && (target === input || target === document.body);
    }
    if (KEYS_OVER_A_LINE.includes(key) || !(isCharacter || KEYS_WITHIN_A_LINE.includes(key))) {
        return KEYS_OVER_A_LINE.includes(key);
    }
    const passes = isCharacter
        ? input.value === '' && (shownLine?.passing ?? '').includes(key)
        : /^\.*$/.test(input.value); // a clicker may have sent a dot
    return target !== input || areKeysWaiting || passes;
}

/**
 * @param {Send} send
 * @param {() => boolean} areKeysWaiting
 */
export function listenForTyping(send, areKeysWaiting) {
    const dialog = part('dialog', HTMLDialogElement);
    addEventListener('keydown', (event) => {
        if (event.defaultPrevented || dialog.open || isBrowsersKey(event) || !isForEngine(event, areKeysWaiting())) {
            return;
        }
        event.preventDefault();
        if (!(event.repeat && areKeysWaiting())) { // so a held key never runs on after it is let go
            send({ do: 'key', key: event.key });
        }
    });
    addEventListener('paste', (event) => {
        const text = event.clipboardData?.getData('text/plain') ?? '';
        const address = input.value === '' ? addressInText(text) : undefined;
        const isPlain = event.target === input && !/[\r\n]/.test(text);
        if (text !== '' && !dialog.open && (address !== undefined || !isPlain)) {
            event.preventDefault();
            send(address === undefined ? { do: 'paste', text } : { do: 'go', address });
        }
    });
    input.addEventListener('focus', () => {
        if (shownLine?.isOpen === false) {
            send({ do: 'press', key: ':' });
        }
    });
    input.addEventListener('input', () => send({ do: 'look' }));
    box('line').addEventListener('submit', (event) => {
        event.preventDefault();
        send({ do: 'key', key: 'Enter' });
    });
}
