// Making and finding elements. Text only ever enters the page as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function part(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) {
        throw new Error(`The page has no ${kind.name} called ${id}`);
    }
    return found;
}

/** @param {string} id */
export const box = (id) => part(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element, unless it was last filled from equal data. So a selection and the focus stay,
 * and a screen reader says nothing twice.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} children
 */
export function fill(element, data, children) {
    const json = JSON.stringify(data);
    if (filledFrom.get(element) !== json) {
        filledFrom.set(element, json);
        element.replaceChildren(...children());
    }
}

/**
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
    fill(box(id), text, () => (text === '' ? [] : [text]));
}

export const isTouched = () => matchMedia('(pointer: coarse)').matches;
