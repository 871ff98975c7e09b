// The ways to move that are not keys: two buttons, the slider, the chapter list and a swipe.
import { box, part } from './dom.js';

const SWIPE_PIXELS = 50;

/** @param {boolean} isWanted on a phone, which has no room for them as a rule */
function showAllControls(isWanted) {
    box('controls').classList.toggle('all', isWanted);
    box('more').ariaExpanded = String(isWanted);
}

// A control that kept the focus after a click would take a clicker's next key for itself.
function releaseFocusAfterPointing() {
    let isPointing = false;
    addEventListener('pointerdown', () => (isPointing = true));
    addEventListener('keydown', () => (isPointing = false));
    for (const [type, control] of [['click', 'button'], ['change', 'select']]) {
        addEventListener(type, ({ target }) => {
            const used = target instanceof Element ? target.closest(control) : null;
            if (isPointing && used instanceof HTMLElement) {
                used.blur();
            }
        });
    }
}

/** @param {(forward: boolean) => void} step */
function listenForSwipes(step) {
    /** @type {Touch | undefined} */
    let start;
    const stage = box('stage');
    stage.addEventListener(
        'touchstart',
        ({ touches, target }) => {
            const pans = stage.classList.contains('pans') && target instanceof Node && box('picture').contains(target);
            start = touches.length === 1 && !pans ? touches[0] : undefined;
        },
        { passive: true },
    );
    stage.addEventListener('touchend', ({ changedTouches: [end] }) => {
        const across = end.clientX - (start ?? end).clientX;
        const down = end.clientY - (start ?? end).clientY;
        const isZoomed = (visualViewport?.scale ?? 1) > 1.05;
        if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down)) && !isZoomed) {
            step(across < 0);
        }
    });
}

/**
 * @param {(forward: boolean) => void} step
 * @param {(to: number, isDragging: boolean) => void} jump
 */
export function listenForMoves(step, jump) {
    const slider = part('slider', HTMLInputElement);
    const list = part('chapters', HTMLSelectElement);
    let isDragging = false;
    box('back').addEventListener('click', () => step(false));
    box('next').addEventListener('click', () => step(true));
    slider.addEventListener('input', () => {
        jump(slider.valueAsNumber, isDragging);
        isDragging = true;
    });
    slider.addEventListener('change', () => (isDragging = false));
    list.addEventListener('change', () => jump(Number(list.value), false));
    box('more').addEventListener('click', () => showAllControls(box('more').ariaExpanded !== 'true'));
    box('tools').addEventListener('click', ({ target }) => showAllControls(!(target instanceof HTMLButtonElement)));
    box('picture').addEventListener('click', () => {
        const wasWide = box('stage').classList.contains('pans');
        box('stage').classList.toggle('pans', box('picture').classList.contains('whole'));
        box('picture').classList.toggle('whole', wasWide);
    });
    listenForSwipes(step);
    box('full').hidden = !document.fullscreenEnabled;
    box('full').addEventListener('click', () => {
        void (document.fullscreenElement === null
            ? document.documentElement.requestFullscreen()
            : document.exitFullscreen());
    });
    addEventListener('keydown', (event) => { // a clicker's button to start the show
        if (event.key === 'F5' && !event.ctrlKey && !box('player').hidden && document.fullscreenEnabled) {
            event.preventDefault();
            void document.documentElement.requestFullscreen();
        }
    });
    releaseFocusAfterPointing();
}

/**
 * Whether a key belongs to the browser, or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isBrowsersKey(event) {
    const { target, key } = event;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    return (
        (isShortcut && !event.getModifierState('AltGraph')) ||
        event.isComposing ||
        event.keyCode === 229 || // Safari's Enter that ends a composition
        target instanceof HTMLSelectElement ||
        (target instanceof HTMLButtonElement && (key === 'Enter' || key === ' '))
    );
}
