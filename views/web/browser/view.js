// What the page and the exported slides share: a screen, the way along a lesson, and the room for
// a picture.
import { box, fill, make, part, say } from './dom.js';
import { paintPicture } from './grid.js';

/** @import { Labels, Picture, Place, Scene, Stretch } from './frame.js' */

const CELL_MIN = 8; // in pixels, which makes text of 13
const CELL_MAX = 24;

/**
 * Gives cells the largest size at which so many fit, and returns how many then do.
 * @param {number} columns
 * @param {number} rows
 */
export function fitCells(columns, rows) {
    const { width, height } = box('room').getBoundingClientRect();
    const largest = Math.floor(Math.min(width / columns, height / rows / 2, CELL_MAX));
    const cell = Math.max(largest, CELL_MIN);
    document.body.style.setProperty('--cell', `${cell}px`);
    return { columns: Math.floor(width / cell), rows: Math.floor(height / cell / 2) };
}

/** @param {Labels} labels */
export function showLabels(labels) {
    document.documentElement.lang = labels.language;
    say('back', labels.back);
    say('next', labels.next);
    say('more', labels.more);
    say('pan', labels.pan);
    say('asks', labels.question);
    say('full', labels.fullScreen);
    box('slider').setAttribute('aria-label', labels.place);
    box('chapters').setAttribute('aria-label', labels.chapters);
}

/**
 * A picture that is wider than the window is panned to what has just changed.
 * @param {Picture} picture
 */
function panToTheAction(picture) {
    const pane = box('picture');
    const isWide = pane.scrollWidth > pane.clientWidth + 1;
    box('stage').classList.toggle('pans', isWide);
    const stretches = isWide ? picture.rows.flat() : [];
    const [column, columns] = ['changed', 'dead', 'visited']
        .map((wanted) => stretches.find(([, , role]) => role === wanted))
        .find((found) => found !== undefined) ?? [0, 0];
    const cell = pane.scrollWidth / picture.columns;
    const inSight = pane.clientWidth / cell;
    pane.scrollLeft = column + columns < inSight ? 0 : Math.min(column - 1, column + columns + 8 - inSight) * cell;
}

/**
 * Wide characters come one by one. Here they are joined again, and a gap becomes a space.
 * @param {Stretch[]} stretches
 */
function joined(stretches) {
    let end = stretches[0]?.[0];
    return stretches.map(([column, columns, role, text]) => {
        const gap = column > end ? ' ' : '';
        end = column + columns;
        return { role, text: gap + text };
    });
}

/**
 * For a screen reader, which would name each piece of a border.
 * @param {Stretch[]} stretches
 */
const asSpoken = (stretches) =>
    joined(stretches).map(({ text }) => text).join('').replace(/[─-▟\s]+/g, ' ').trim();

/**
 * @param {Scene} screen
 * @param {number} columns
 */
export function showScreen(screen, columns) {
    const { picture, request } = screen;
    document.title = `${screen.title} · keystep`;
    say('badge', screen.badge);
    say('title', screen.title);
    say('status', screen.status);
    fill(box('request'), request, () => joined(request).map(({ role, text }) => make('span', role, text)));
    say('words', screen.words);
    say('footer', screen.footer);
    box('words').className = screen.wordsRole;
    box('footer').className = screen.footerRole;
    box('asks').hidden = !screen.isQuestion;
    const before = box('picture').firstChild;
    fill(box('picture'), [picture, columns], () => [paintPicture(picture, columns)]);
    if (box('picture').firstChild !== before) {
        const [heading = '', ...rest] = picture.rows.map(asSpoken).filter((row) => row !== '');
        box('picture').setAttribute('aria-label', heading);
        say('drawn', rest.join('; '));
        panToTheAction(picture);
    }
}

/** @param {Place} place */
export function showPlace({ at, count, chapters }) {
    const slider = part('slider', HTMLInputElement);
    const list = part('chapters', HTMLSelectElement);
    slider.max = String(count);
    if (!slider.matches(':active')) { // or it would jump from under the finger
        slider.value = String(at);
    }
    fill(box('marks'), [chapters, count], () =>
        chapters.map((chapter) => {
            const mark = make('i', '');
            mark.style.left = `${(100 * (chapter.at - 1)) / Math.max(count - 1, 1)}%`;
            return mark;
        }),
    );
    fill(list, chapters, () =>
        chapters.map((chapter, i) => new Option(`${i + 1}  ${chapter.title}`, String(chapter.at))),
    );
    list.hidden = chapters.length === 0;
    list.selectedIndex = Math.max(chapters.filter((chapter) => chapter.at <= at).length - 1, 0);
}
