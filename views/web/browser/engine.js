// The page's side of the worker. It takes one job at a time.
import { box } from './dom.js';

/** @import { Job, Report } from './frame.js' */

/**
 * @param {string} text
 * @param {string} type
 */
export const urlOf = (text, type) => URL.createObjectURL(new Blob([text], { type }));

/** @typedef {Exclude<Report, {kind: 'progress'}> | {kind: 'ended'}} Outcome */

export class Engine {
    static #script = urlOf(box('worker').textContent ?? '', 'text/javascript');
    #worker = new Worker(Engine.#script);
    #isLoaded = false;
    #isOver = false;
    /** @type {((outcome: Outcome) => void) | undefined} */
    #settle;

    /** @param {(label: string, done: number) => void} showProgress */
    constructor(showProgress) {
        this.#worker.addEventListener('message', (/** @type {MessageEvent<Report>} */ { data }) => {
            if (data.kind === 'progress') {
                showProgress(data.label, data.done);
            } else {
                this.#finish(data);
            }
        });
        this.#worker.addEventListener('error', () => this.#finish({ kind: 'failure' }));
    }

    /**
     * After any outcome but a frame, this engine is of no more use.
     * @param {Pick<Job, 'request' | 'given' | 'stored'>} job
     * @returns {Promise<Outcome>}
     */
    run(job) {
        if (this.#isOver) {
            return Promise.resolve({ kind: 'failure' });
        }
        const module = this.#isLoaded ? '' : box('module').textContent;
        this.#isLoaded = true;
        this.#worker.postMessage({ ...job, module });
        return new Promise((resolve) => (this.#settle = resolve));
    }

    // A worker hears nothing while it works, and a page from disk may not share memory with it. So
    // the only way to stop one is to end it.
    stop() {
        this.#finish({ kind: 'ended' });
    }

    /** @param {Outcome} outcome */
    #finish(outcome) {
        if (outcome.kind !== 'frame') {
            this.#isOver = true;
            this.#worker.terminate();
        }
        this.#settle?.(outcome);
        this.#settle = undefined;
    }
}
