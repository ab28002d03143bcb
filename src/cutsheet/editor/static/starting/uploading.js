// Sends a picture or a font, in its turn among the edits.

import { here } from "../core/design.js";
import { toast } from "../core/dialogs.js";
import { submit } from "../core/queue.js";

/** @import { Place, Upload } from "../messages.js" */
/** @import { Result } from "../core/queue.js" */

const MOST_MEGABYTES = 40;

/** @type {(file: File) => Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^data:(.*,)?/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Drop a file, and not a folder.`));
    reader.readAsDataURL(file);
  });

/**
 * It takes its place in the queue at once, so an edit that is made while the file is being read comes after it.
 * @param {File} file
 * @param {Partial<Upload>} use
 * @param {Place} [place]
 * @returns {Promise<Result>}
 */
export async function upload(file, use, place = here()) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    const reason = `${file.name} is too large. Keep it under ${MOST_MEGABYTES} MB.`;
    toast(reason, true);
    return { how: "refused", reason };
  }
  /** @type {Upload} */
  const edit = { ...use, edit: "Upload", name: file.name, data: "" };
  const prepare = async () => ({ ...edit, data: await inBase64(file) });
  return submit(edit, { place, label: `The addition of ${file.name}`, prepare });
}
