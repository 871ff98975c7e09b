// Paints a picture. Each character is placed by its cell, so no font can shift a column.
import { CELL, SHAPES } from './shapes.js';

/** @import { Picture, Stretch } from './frame.js' */

const BASELINE = 18.5;
const ROLES_WITH_GROUND = ['changed', 'bar'];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function drawn(tag, attributes, text = '') {
    const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
    }
    element.textContent = text;
    return element;
}

/**
 * @typedef {object} Painting
 * @property {SVGElement[]} grounds
 * @property {Map<string, string>} paths one for each role and ink, so that its parts join
 * @property {SVGElement[]} texts
 */

/**
 * @param {Painting} painting
 * @param {Stretch} stretch
 * @param {number} row
 */
function paintStretch(painting, [column, columns, role, text], row) {
    const [x, y, width] = [column * CELL.width, row * CELL.height, columns * CELL.width];
    const glyphs = text.match(/\P{M}\p{M}*/gu) ?? [];
    const pitch = width / glyphs.length;
    const middles = glyphs.map((_, i) => x + (i + 0.5) * pitch);
    if (ROLES_WITH_GROUND.includes(role)) {
        painting.grounds.push(drawn('rect', { class: role, x, y, width, height: CELL.height }));
    }
    if (/^[ -~]*$/.test(text)) {
        painting.texts.push(
            drawn('text', { class: role, x: middles.join(' '), y: y + BASELINE }, text),
        );
        return;
    }
    glyphs.forEach((glyph, i) => {
        const shape = SHAPES[glyph];
        for (const [ink, path] of Object.entries(shape ?? {})) {
            const look = `${role} ${ink}`;
            painting.paths.set(look, `${painting.paths.get(look) ?? ''}M${x + i * pitch} ${y}${path}`);
        }
        if (shape === undefined) {
            const look = pitch > CELL.width ? `${role} wide` : role;
            painting.texts.push(drawn('text', { class: look, x: middles[i], y: y + BASELINE }, glyph));
        }
    });
}

/**
 * @param {Picture} picture
 * @param {number} columns at least so many, so that a narrow picture stays where a wide one starts
 */
export function paintPicture(picture, columns) {
    /** @type {Painting} */
    const painting = { grounds: [], paths: new Map(), texts: [] };
    picture.rows.forEach((stretches, row) => {
        stretches.forEach((stretch) => paintStretch(painting, stretch, row));
    });
    const width = Math.max(picture.columns, columns);
    const svg = drawn('svg', {
        viewBox: `0 0 ${width * CELL.width} ${picture.rows.length * CELL.height}`,
    });
    svg.style.width = `calc(${width} * var(--cell))`;
    svg.append(
        ...painting.grounds,
        ...[...painting.paths].map(([look, d]) => drawn('path', { class: look, d })),
        ...painting.texts,
    );
    return svg;
}
