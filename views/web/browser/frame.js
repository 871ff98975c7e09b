// The shapes of what the page asks of the C, and of what comes back. views/web/page.c reads the
// first, and frame.c, screen_json.c and menu_json.c write the second.

/** @typedef {Record<string, string>} Address */

/**
 * The page makes the simple ones itself. Any other comes ready-made, in a Control.
 * @typedef {object} Ask
 * @property {string} do
 * @property {string} [key]
 * @property {string} [line] what is in the input
 * @property {string} [text]
 * @property {number} [to]
 * @property {Address} [address]
 * @property {string} [language]
 * @property {string[]} [lessons]
 * @property {number} [columns]
 * @property {number} [rows]
 */

/** @typedef {[x: number, width: number, role: string, text: string]} Stretch */
/** @typedef {{columns: number, rows: Stretch[][]}} Picture */

/**
 * @typedef {object} Scene
 * @property {Picture} picture
 * @property {Stretch[]} request the command and its reply
 * @property {string} badge
 * @property {string} title
 * @property {string} status
 * @property {string} words
 * @property {string} wordsRole
 * @property {boolean} isQuestion
 * @property {string} footer
 * @property {string} footerRole
 */

/** @typedef {{at: number, title: string}} Chapter */
/** @typedef {{at: number, count: number, chapters: Chapter[]}} Place */

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {Ask} [request]
 * @property {string} [question] to be agreed to first
 */

/** @typedef {{label: string, options: Control[]}} List */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {string} button
 * @property {boolean} isOpen
 * @property {boolean} isPrompt
 * @property {string} passing characters that are keys while the line is empty
 * @property {string} text
 * @property {string} hint
 */

/**
 * @typedef {Control & {about: string, isChosen?: boolean, standing?: string, actions?: Control[]}} Entry
 */

/**
 * @typedef {object} Menu
 * @property {string} tagline
 * @property {Entry} start
 * @property {{title: string, entries: Entry[]}[]} tracks
 * @property {Entry[]} extras
 * @property {string} keptTitle
 * @property {Entry[]} kept
 * @property {Entry} open
 * @property {string} notice
 * @property {boolean} isGoodNews
 */

/**
 * A table has a row on each line, and a tab between two cells.
 * @typedef {{title: string, words?: string, tables?: string[], buttons?: Control[], text?: string,
 *     link?: Address}} Dialog
 */

/** @typedef {'noStorage' | 'restarted' | 'crashed' | 'tooBig' | 'unreadable'} Trouble */

/**
 * @typedef {Record<Trouble | 'language' | 'back' | 'next' | 'chapters' | 'place' | 'fullScreen' |
 *     'pan' | 'question' | 'working' | 'stop' | 'close' | 'copy' | 'more' | 'onlySlides', string>} Labels
 */

/**
 * @typedef {object} Frame
 * @property {Labels} labels
 * @property {Address} address
 * @property {number} delay in ms, until a tick is due; negative for none
 * @property {Control[]} header
 * @property {Control[]} tools
 * @property {Control[]} choices
 * @property {List[]} lists
 * @property {string[]} changed files of the state folder
 * @property {boolean} [isJump] which Back should undo
 * @property {string} [trouble]
 * @property {Scene} [screen]
 * @property {Place} [place]
 * @property {Line} [line]
 * @property {Menu} [menu]
 * @property {Dialog} [dialog]
 * @property {{name: string, text: string}} [download]
 */

/** @typedef {{labels: Labels, chapters: Chapter[], first: number, screens: Scene[]}} Slides */

// Between the page and its worker.

/** @typedef {{path: string, bytes: Uint8Array, modified: number}} Given a file for the C to read */

/**
 * By name. Null is a file that is gone.
 * @typedef {Map<string, string | null>} StateFiles
 */

/**
 * @typedef {object} Job
 * @property {Ask} request
 * @property {string} [module] the WebAssembly, in base64, with the first job
 * @property {Given[]} given
 * @property {StateFiles} stored
 */

/**
 * @typedef {{kind: 'frame', json: string, changed: StateFiles} |
 *     {kind: 'progress', label: string, done: number} | {kind: 'failure'}} Report
 */

export {};
