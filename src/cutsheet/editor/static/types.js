// What the editor's server sends. Lengths are in millimetres.

/** @import { Problem, Shape } from "../preview/static/types.js" */

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box x, y, width and height
 * @typedef {{ box: Box, turn: number[] }} Drawn `turn` is the matrix that takes the box to the face
 * @typedef {{ component?: string, side?: string, row?: number, id?: string }} Place
 *
 * @typedef {object} Value
 * @property {string} text as it is written
 * @property {string} [where] its file and line
 * @property {boolean} [own] whether it is written in the thing itself
 * @property {string | null} [from] the style, container or alias that gives it
 * @property {string} [result] what a formula comes to
 * @property {string | null} [color]
 * @property {string[]} [colors] of a gradient
 * @property {Record<string, any>} [parts] of a mapping
 * @property {string} [locked] why it cannot be changed
 * @property {boolean} [nodes] whether it is a face of nodes
 *
 * @typedef {{ name: string, aspect: number, fit: string, focus: Point, zoom: number }} Framing
 *
 * @typedef {object} Layer
 * @property {string} address its place in each list from the face down, such as 1.0.2
 * @property {string} kind
 * @property {string} where
 * @property {string | null} alias
 * @property {Record<string, Value>} values
 * @property {Drawn[]} boxes none if this row does not show it, and several if it is repeated
 * @property {boolean} free whether its own keys place it, and not its container
 * @property {boolean} veils whether what lies beneath shows through it
 * @property {number} rotate
 * @property {Framing | null} framing
 * @property {boolean} holds whether it can have children
 * @property {Layer[]} children
 * @property {Problem[]} problems
 *
 * @typedef {{ picture: string, empty: boolean, shape: Shape, guides: Box[], file: string | null, layers: Layer[] }} Face
 * @typedef {{ name: string, title: string, locked: string }} Column
 * @typedef {{ id: string, line: number, cells: string[] }} Row
 * @typedef {{ file: string, locked: string, pulled: boolean, columns: Column[], rows: Row[] }} Table
 *
 * @typedef {object} Game
 * @property {Record<string, Value>} values
 * @property {{ path: string[], value: Value }[]} rules
 * @property {Record<string, Value>} colors
 * @property {string[]} icons
 * @property {string[]} fonts
 * @property {string[]} styles
 * @property {string[]} templates
 * @property {string[]} targets
 *
 * @typedef {object} Design
 * @property {string} version
 * @property {string} undo what Undo would take back
 * @property {string} redo
 * @property {Problem[]} problems
 * @property {boolean} [unreadable] then nothing below is sent
 * @property {string} title
 * @property {Record<string, string>} seen a digest of each file
 * @property {Required<Place>} place
 * @property {{ name: string, kind: string }[]} components
 * @property {{ kind: string, sides: string[], values: Record<string, Value> }} component
 * @property {Face | null} face
 * @property {string | null} document
 * @property {Table | null} table
 * @property {Game} game
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} control
 * @property {string} [doc]
 * @property {boolean} [required]
 * @property {string | boolean | null} [default]
 * @property {string[]} [options]
 * @property {string[]} [parts] the keys that its value may have
 * @property {string} [sample] what it becomes when it is switched on
 * @property {boolean} [gradient] whether it can be one
 * @property {string} [unit]
 * @property {string} [hint] its default, if that is a number
 * @property {{ name: string, usual: boolean }} [group]
 *
 * @typedef {object} PrintField
 * @property {string} name
 * @property {string} label
 * @property {string} about
 * @property {boolean} usual whether it is shown at once
 * @property {string} hint its default
 * @property {boolean} kept whether a reprint takes it from the print record
 * @property {string[]} choices
 * @property {"text" | "length" | "number" | "choice" | "flag"} control
 * @property {string} value
 *
 * @typedef {object} Schema
 * @property {Record<string, { about: string, holds: boolean, fields: Field[] }>} nodes
 * @property {Record<string, Field[]>} components
 * @property {Field[]} game
 * @property {[string, string][]} games starters, each with a line about it
 * @property {[string, string][]} starters of components
 * @property {PrintField[]} printing
 * @property {string} folder
 *
 * @typedef {{ name: string, title: string, time: number, zip: string, files: string[] }} Download
 */

export {};
