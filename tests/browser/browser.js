// Opens a page from disk in a real browser, and does what a user does.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';

/** @import { Browser, KeyInput, Page, Viewport } from 'puppeteer-core' */

/** @type {Viewport} */
export const DESKTOP = { width: 1366, height: 768 };
/** @type {Viewport} */
export const PHONE = { width: 390, height: 760, deviceScaleFactor: 2, hasTouch: true };

const QUIET_CHROMIUM = [
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** @param {string} program */
export function launch(program) {
    const isFirefox = program.startsWith('firefox');
    return puppeteer.launch({
        browser: isFirefox ? 'firefox' : 'chrome',
        executablePath: execFileSync('which', [program], { encoding: 'utf8' }).trim(),
        args: isFirefox ? [] : QUIET_CHROMIUM,
    });
}

export class Visitor {
    /** @type {string[]} errors, and requests for anything but the page itself */
    mishaps = [];

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.on('pageerror', (error) => this.mishaps.push(String(error)));
        page.on('request', (request) => {
            if (!/^(file|blob|data):/.test(request.url())) {
                this.mishaps.push(request.url());
            }
        });
    }

    /**
     * One who has never been here before.
     * @param {Browser} browser
     * @param {Viewport} viewport
     */
    static async arrive(browser, viewport) {
        const page = await (await browser.createBrowserContext()).newPage();
        await page.setViewport(viewport);
        return new Visitor(page);
    }

    /** Until the engine has answered all that it was asked. Slides have none. */
    async settle() {
        await this.page.waitForFunction(() => document.body.ariaBusy !== 'true', { polling: 5 });
    }

    /**
     * @param {string} file
     * @param {string} [hash]
     */
    async open(file, hash = '') {
        await this.page.goto('about:blank');
        await this.page.goto(pathToFileURL(file).href + hash);
        await this.settle();
    }

    /** @param {RegExp} wanted */
    async reachAddress(wanted) {
        await this.page.waitForFunction((source) => new RegExp(source).test(location.hash), {}, wanted.source);
        await this.settle();
    }

    /** @param {RegExp} address that is to be reloaded */
    async reload(address) {
        await this.reachAddress(address);
        await this.page.reload();
        await this.settle();
    }

    /** @param {KeyInput[]} keys */
    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
        }
        await this.settle();
    }

    /** @param {string} text in which a line break is Enter */
    async type(text) {
        await this.page.keyboard.type(text);
        await this.settle();
    }

    /** @param {string} text in place of what the input holds */
    async retype(text) {
        await this.page.$eval('input#input', (input) => {
            input.value = '';
            input.focus();
        });
        await this.type(text);
    }

    /** @param {string} text */
    async paste(text) {
        await this.page.evaluate((pasted) => {
            const event = new Event('paste', { bubbles: true, cancelable: true });
            document.activeElement?.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
        }, text);
        await this.settle();
    }

    /** @param {string} label */
    async click(label) {
        await this.page.locator(`button::-p-text(${label})`).click();
        await this.settle();
    }

    /** @param {string[]} paths */
    async pick(...paths) {
        await (await this.page.$('input#picker'))?.uploadFile(...paths);
    }

    /**
     * @param {string} selector
     * @param {number} pixels to the right
     */
    async swipe(selector, pixels) {
        const y = await this.page.$eval(selector, (element) => element.getBoundingClientRect().top + 8);
        const start = (PHONE.width - pixels) / 2;
        const touch = await this.page.touchscreen.touchStart(start, y);
        await touch.move(start + pixels / 2, y);
        await touch.move(start + pixels, y);
        await touch.end();
    }

    async checkPhoneLayout() {
        const sizes = await this.page.evaluate(() => ({
            page: document.documentElement.scrollWidth,
            picture: document.querySelector('#picture')?.scrollWidth ?? 0,
            words: parseFloat(getComputedStyle(document.querySelector('#words') ?? document.body).fontSize),
        }));
        assert.ok(sizes.page <= PHONE.width && sizes.picture >= 80 * 8 && sizes.words >= 16, JSON.stringify(sizes));
    }

    /** @param {string} selector */
    text(selector) {
        return this.page.$eval(selector, (element) => element.textContent ?? '');
    }

    /**
     * @param {string} selector
     * @param {string} words
     */
    async see(selector, words) {
        const shows = (/** @type {string} */ where, /** @type {string} */ what) => {
            const element = document.querySelector(where);
            return element?.checkVisibility() && element.textContent?.includes(what);
        };
        await this.page.waitForFunction(shows, { polling: 10, timeout: 20000 }, selector, words).catch(async () => {
            throw new Error(`${selector} shows "${await this.text(selector)}", not "${words}"`);
        });
        await this.settle();
    }
}

/** @typedef {(name: string, viewport: Viewport, act: (user: Visitor) => Promise<void>) => void} Visit */

/**
 * Each visit is a test, which also fails on any mishap.
 * @param {string} subject
 * @param {(visit: Visit) => void} declare
 */
export function inEachBrowser(subject, declare) {
    for (const program of (process.env.KEYSTEP_BROWSERS ?? 'chromium firefox-esr').split(' ')) {
        describe(`In ${program}, ${subject}`, () => {
            /** @type {Browser} */
            let browser;
            before(async () => (browser = await launch(program)));
            after(() => browser.close());
            declare((name, viewport, act) => {
                it(name, async () => {
                    const user = await Visitor.arrive(browser, viewport);
                    await act(user).finally(() => user.page.browserContext().close());
                    assert.deepEqual(user.mishaps, []);
                });
            });
        });
    }
}
