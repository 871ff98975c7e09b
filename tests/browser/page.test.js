// keystep.html as a user meets it, from disk, in each browser at a desktop's size and a phone's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DESKTOP, inEachBrowser, PHONE } from './browser.js';

const PAGE = process.env.KEYSTEP_PAGE ?? '';
const KEYSTEP = process.env.KEYSTEP ?? '';
const HOSTILE = '<img src=x onerror=alert(1)></script>';

/**
 * @param {string} name
 * @param {string} text
 */
function written(name, text) {
    writeFileSync(name, text);
    return resolve(name);
}

inEachBrowser('the page', (visit) => {
    visit('is one file of under 4 MB, whose menu leads to the first lesson', DESKTOP, async (user) => {
        assert.ok(statSync(PAGE).size < 4e6);
        await user.open(PAGE);
        await user.click('Start:');
        await user.press('ArrowRight', 'PageDown', ' ', 'PageUp');
        await user.see('#status', '  3/');
        await user.reload(/^#lesson=tour&screen=3&lang=en$/);
        await user.see('#status', '  3/');
        await user.press('m');
        await user.see('.start', 'Go on: A tour');
    });

    visit('jumps by chapter and slider, and Back undoes each', DESKTOP, async (user) => {
        await user.open(PAGE, '#lesson=rehash&screen=2&lang=zh');
        const third = await user.page.$eval('#chapters option:nth-child(3)', (option) => option.value);
        await user.page.select('#chapters', third);
        await user.see('#title', '3/');
        await user.page.click('#slider');
        await user.reachAddress(/screen=2\d/);
        await user.page.evaluate(() => history.back());
        await user.see('#status', `  ${third}/`);
        await user.page.evaluate(() => history.back());
        await user.see('#status', '  2/');
        assert.equal(await user.page.evaluate(() => document.documentElement.lang), 'zh-CN');
    });

    visit('runs what is typed at full speed, pasted or composed, and keeps it', DESKTOP, async (user) => {
        await user.open(PAGE);
        await user.type('sRPUSH l a b\nRPUSH l c\nLLEN l\n');
        await user.see('#request', '> LLEN l → (integer) 3');
        await user.paste('SET 城市 巴黎\r\nINCR n\r\n');
        await user.page.evaluate(() => document.execCommand('insertText', false, 'STRLEN 城市'));
        await user.page.$eval('#input', (input) =>
            input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true })),
        );
        await user.see('#request', 'INCR n');
        await user.type('\nLINDEX l ');
        await user.see('#request', '(integer) 6');
        await user.see('#hint', 'LINDEX key index');
        await user.reload(/session=1/);
        await user.type('2\n');
        await user.see('#request', '> LINDEX l 2 → "c"');
        const kept = await user.page.evaluate(() => localStorage['keystep/sessions/session-1.redis']);
        assert.match(execFileSync(KEYSTEP, ['run'], { input: kept, encoding: 'utf8' }), /"c"\n$/);
    });

    visit('asks a what-if, and sends it as a link', DESKTOP, async (user) => {
        await user.open(PAGE, '#lesson=tour&screen=2');
        await user.type(':SET fig 1\n');
        await user.click('Link to this step');
        const link = await user.page.$eval('textarea#text', (field) => field.value);
        assert.match(link, /^\w+\.html#.*script=/);
        await user.page.evaluate(() => localStorage.clear());
        await user.open(PAGE);
        await user.paste(link.slice(0, -9));
        await user.see('#trouble', 'cut short');
        await user.paste(link);
        await user.see('#request', '> SET fig 1 → OK');
    });

    visit("keeps a what-if's way back, and lists chapters and a long reply", DESKTOP, async (user) => {
        await user.open(PAGE, '#lesson=tour&screen=3');
        await user.type(':@repeat 200 RPUSH l item{i}\n');
        await user.reload(/session=1/);
        await user.type('LRANGE l 0 -1\n');
        await user.click('The whole reply');
        assert.match(await user.page.$eval('textarea#text', (field) => field.value), /200\) "item200"/);
        await user.click('Close');
        await user.click('Leave the what-if');
        await user.see('#status', ' 3/');
        await user.press('t');
        await user.page.click('#buttons button');
        await user.see('#status', ' 1/');
    });

    visit("has every word and choice in a small phone's sight", { ...PHONE, height: 664 }, async (user) => {
        await user.open(PAGE, '#lesson=expiry');
        while (!/ (\d+)\/\1$/.test(await user.text('#status'))) {
            assert.ok(await user.page.$eval('#stage', (stage) => stage.scrollHeight <= stage.clientHeight + 1));
            await user.press('PageDown');
        }
    });

    visit('plays a picked lesson and a dump, as text, and again after a reload', DESKTOP, async (user) => {
        await user.open(PAGE);
        await user.pick(written('own.md', `# \`${HOSTILE}\`\n\n\`${HOSTILE}\`\n\n~~~redis\nSET "${HOSTILE}" 1\n~~~\n`));
        await user.see('#words', HOSTILE);
        await user.press('End');
        await user.reload(/file=own.md&screen=[2-9]/);
        await user.see('#request', HOSTILE);
        assert.equal(await user.page.$('img'), null);
        const disk = `disk-${Date.now()}`;
        execFileSync(KEYSTEP, ['run', '--disk', disk], { input: 'SET city paris\nSAVE\n' });
        await user.page.evaluate((bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], 'dump.rdb'));
            dispatchEvent(new DragEvent('drop', { dataTransfer }));
        }, [...readFileSync(`${disk}/dump.rdb`)]);
        await user.see('#title', 'dump.rdb');
        await user.type('GET city\n');
        await user.see('#request', '"paris"');
    });

    visit('shows the progress of a long line, which can be stopped and is undone', DESKTOP, async (user) => {
        await user.open(PAGE, '#show=sandbox');
        await user.type('SET kept 1\n');
        await user.page.keyboard.type('@repeat 10000000 ZADD z {rand 1 9999} m{rand 1 9999}\n');
        await user.page.waitForFunction(() => (document.querySelector('progress')?.value ?? 0) > 0);
        await user.click('Stop');
        await user.see('#trouble', 'stopped and undone');
        await user.retype('SETRANGE huge 400000000 x\n');
        await user.see('#words', 'past its memory limit');
        await user.retype('DBSIZE\n');
        await user.see('#request', '(integer) 1');
    });

    visit('says that storage is full, and goes on', DESKTOP, async (user) => {
        await user.open(PAGE, '#show=sandbox');
        await user.page.evaluate(() => {
            Storage.prototype.setItem = () => {
                throw new DOMException('', 'QuotaExceededError');
            };
        });
        await user.type('SET a 1\nGET a\n');
        await user.see('#trouble', 'storage is off or full');
        await user.see('#request', '"1"');
        await user.click('Menu');
        await user.see('.kept', 'session-1.redis');
    });

    visit('has the race, the lab, drills and other versions', DESKTOP, async (user) => {
        await user.open(PAGE);
        await user.click('The expiry race');
        await user.click('To the end');
        await user.see('#words', 'frees keys soonest');
        await user.click('Menu');
        await user.click('The eviction lab');
        await user.see('#picture', 'allkeys-lfu');
        await user.open(PAGE, '#show=sandbox');
        await user.type('HSET h f v\nv');
        await user.see('#picture', 'listpack');
        await user.see('#tools', 'Return');
    });

    visit('fits a phone, where a picture pans, a swipe steps and a choice is tapped', PHONE, async (user) => {
        await user.open(PAGE, '#lesson=rehash&screen=17');
        await user.checkPhoneLayout();
        await user.swipe('#words', -150);
        await user.see('#status', ' 18/');
        await user.swipe('#words', 150);
        await user.see('#status', ' 17/');
        await user.open(PAGE, '#drill=sweep&seed=3');
        await user.page.tap('#choices button');
        await user.page.tap('#more');
        await user.see('#tools', 'Next question');
    });

    visit("has a teacher's lessons first", DESKTOP, async (user) => {
        await user.open(process.env.KEYSTEP_OWN_PAGE ?? '');
        await user.click('Start: 第一课');
        await user.press('End');
        await user.see('#request', 'INCR visits');
        await user.reachAddress(/^#lesson=week\+1&/);
    });
});

inEachBrowser('exported slides', (visit) => {
    visit('step, have chapters and links, and fit a phone', PHONE, async (user) => {
        execFileSync(KEYSTEP, ['export', 'rehash', '--lang', 'en', '--format', 'html', '--output', 'slides.html']);
        await user.open(resolve('slides.html'), '#screen=17');
        await user.checkPhoneLayout();
        await user.press('ArrowRight', 'PageDown', 'ArrowLeft');
        await user.swipe('#words', -150);
        await user.see('#status', ' 19/');
        await user.reachAddress(/^#screen=19$/);
        await user.page.select('#chapters', '1');
        await user.see('#title', '1/');
        await user.press('End');
        await user.see('#aside', 'keystep.html');
    });

    visit('keep text as text', DESKTOP, async (user) => {
        execFileSync(KEYSTEP, ['export', '-', '--format', 'html', '--output', 'slides.html'], {
            input: `SET "<!--${HOSTILE}" 1`,
        });
        await user.open(resolve('slides.html'));
        await user.press('End');
        await user.see('#request', HOSTILE);
        assert.equal(await user.page.$('img'), null);
    });
});
