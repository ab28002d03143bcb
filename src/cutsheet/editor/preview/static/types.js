// What the server sends. Lengths are in millimetres, and lines are SVG paths.

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} [remedy]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {string | null} [piece]
 * @property {string[]} [pieces] all that share it
 * @property {string | null} [data_file]
 * @property {number | null} [row]
 * @property {string} [question] its key, if it is one
 * @property {{ words: string }[]} [answers]
 * @property {boolean} [pictured]
 *
 * @typedef {"trim" | "bleed" | "safe" | "folds" | "slits"} Line
 * @typedef {{ size: string, box: number[] } & Record<Line, string>} Shape
 *
 * @typedef {object} Piece
 * @property {string} id
 * @property {number} count
 * @property {string} front a picture's key
 * @property {string | null} back
 * @property {number} shape its place in the component's `shapes`
 * @property {number} back_shape
 * @property {string} text
 * @property {string} source
 * @property {{ kind: string, action: string, causes: string[] } | null} change
 *
 * @typedef {{ name: string, kind: string, shapes: Shape[], pieces: Piece[] }} Component
 *
 * @typedef {object} State
 * @property {string} version
 * @property {string} title
 * @property {boolean} partial
 * @property {Component[]} components
 * @property {Problem[]} problems
 * @property {{ verdict: string, gone: string[] } | null} changes
 *
 * @typedef {{ name: string, holds: string, picture: string, aspect: number }} SheetPage
 * @typedef {{ name: string, facts: string[], pages: SheetPage[], reprint: boolean }} SheetFile
 * @typedef {{ files: SheetFile[], downloads: string[], reprint: string[], blocked: string, problems: Problem[] }} Sheets
 */

export {};
