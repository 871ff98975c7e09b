// Lines, bars and arrowheads as SVG paths. A font's own leave gaps between rows, and a Chinese font
// makes them two cells wide. A cell is 12 by 24 here.

export const CELL = { width: 12, height: 24 };

/** @typedef {'line' | 'dashed' | 'solid' | 'dense' | 'faint'} Ink */

/** @param {number} radius */
const circle = (radius) =>
    `m${6 - radius} 12a${radius} ${radius} 0 1 0 ${2 * radius} 0` +
    `a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @param {number} eighths */
const bar = (eighths) => `m0 24h12v${-3 * eighths}h-12z`;

/**
 * Each path starts from the cell's top left corner.
 * @type {Record<string, Partial<Record<Ink, string>> | undefined>}
 */
export const SHAPES = {
    '─': { line: 'm0 12h12' },
    '│': { line: 'm6 0v24' },
    '┌': { line: 'm12 12h-6v12' },
    '┐': { line: 'm0 12h6v12' },
    '└': { line: 'm6 0v12h6' },
    '┘': { line: 'm6 0v12h-6' },
    '├': { line: 'm6 0v24m0-12h6' },
    '┤': { line: 'm6 0v24m0-12h-6' },
    '┬': { line: 'm0 12h12m-6 0v12' },
    '┴': { line: 'm0 12h12m-6 0v-12' },
    '┼': { line: 'm0 12h12m-6-12v24' },
    '═': { line: 'm0 10h12m0 4h-12' },
    '║': { line: 'm4 0v24m4 0v-24' },
    '╔': { line: 'm12 10h-8v14m4 0v-10h4' },
    '╗': { line: 'm0 10h8v14m-4 0v-10h-4' },
    '╚': { line: 'm12 14h-8v-14m4 0v10h4' },
    '╝': { line: 'm0 14h8v-14m-4 0v10h-4' },
    '╪': { line: 'm0 10h12m0 4h-12m6-14v24' },
    '┄': { dashed: 'm0 12h12' },
    '┆': { dashed: 'm6 0v24' },
    '▁': { solid: bar(1) },
    '▂': { solid: bar(2) },
    '▃': { solid: bar(3) },
    '▄': { solid: bar(4) },
    '▅': { solid: bar(5) },
    '▆': { solid: bar(6) },
    '▇': { solid: bar(7) },
    '█': { solid: bar(8) },
    '▓': { dense: bar(8) },
    '░': { faint: bar(8) },
    '▲': { solid: 'm6 6l6 11h-12z' },
    '▼': { solid: 'm6 18l6-11h-12z' },
    '▶': { solid: 'm0 6l12 6l-12 6z' },
    '◀': { solid: 'm12 6l-12 6l12 6z' },
    '●': { solid: circle(5) },
    '○': { line: circle(4.5) },
    '◉': { line: circle(5.5), solid: circle(3) },
};
