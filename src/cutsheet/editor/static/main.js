// The page of the editor and of the preview. It is drawn from the store, and follows the game's files.

import { welcome } from "./core/connection.js";
import { followDesign } from "./core/design.js";
import { drawWith } from "./core/store.js";
import { followWhole } from "./core/whole.js";
import { page } from "./shell/page.js";

drawWith(page);
if (welcome.game && welcome.editing) followDesign();
if (welcome.game) followWhole();
