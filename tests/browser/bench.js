// The browser's half of bench_web. Usage: node bench.js PAGE REQUESTS
// Prints, in seconds: the first screen of the menu and of a lesson; the median and the worst key,
// from its press to the page's layout; and then what the engine took for each request.
import { readFileSync } from 'node:fs';
import { DESKTOP, launch, Visitor } from './browser.js';

const [page, requests] = process.argv.slice(2);
const browser = await launch('chromium');

/** @param {number[]} times */
const median = (times) => [...times].sort((a, b) => a - b)[times.length >> 1];

/** @param {string} hash */
async function firstScreen(hash) {
    const times = [];
    for (let i = 0; i < 5; i++) {
        const user = await Visitor.arrive(browser, DESKTOP);
        await user.open(page, hash);
        times.push(await user.page.evaluate(() => performance.now()));
        await user.page.browserContext().close();
    }
    return median(times);
}

/**
 * Runs in the page.
 * @returns {Promise<number>}
 */
function timeOneKey() {
    return new Promise((resolve) => {
        const start = performance.now();
        dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown' }));
        new MutationObserver((_, observer) => {
            observer.disconnect();
            document.body.getBoundingClientRect();
            resolve(performance.now() - start);
        }).observe(document.body, { attributeFilter: ['aria-busy'] });
    });
}

/**
 * Runs in the worker, where `loaded` is its own.
 * @param {string[]} lines
 */
function timeRequests(lines) {
    const { wasm, listener } = loaded; // eslint-disable-line no-undef
    return lines.map((line) => {
        const request = wasm.allocateUTF8(line);
        const start = performance.now();
        wasm._keystep_answer(request, listener);
        return performance.now() - start;
    });
}

const opening = [await firstScreen(''), await firstScreen('#lesson=rehash&screen=12')];
const user = await Visitor.arrive(browser, DESKTOP);
await user.open(page, '#lesson=skiplist');
const keys = [];
for (let i = 0; i < 60; i++) {
    keys.push(await user.page.evaluate(timeOneKey));
}
const lines = readFileSync(requests, 'utf8').trim().split('\n');
const answers = await user.page.workers()[0].evaluate(timeRequests, lines);
console.log([...opening, median(keys), Math.max(...keys), ...answers].map((ms) => ms / 1000).join('\n'));
await browser.close();
