// Follows the sheets of the whole game, for the print options that are chosen.

/** @import { ProblemView } from "../messages.js" */

/** What only the paper brings out, such as a piece that fits no sheet. @returns {ProblemView[]} */
export const sheetProblems = () => [];
