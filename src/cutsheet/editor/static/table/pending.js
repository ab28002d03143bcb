// The table as it will be once the edits in the queue are saved.

/** @import { ColumnView, Edit, RowView } from "../messages.js" */
/** @typedef {{ columns: ColumnView[], rows: RowView[] }} Cells */

/** What formulas call a column. The server reads any spelling of it. @param {string} title */
export const columnName = (title) =>
  title
    .normalize()
    .replaceAll("İ", "i_")
    .toLowerCase()
    .replace(/(?:[^\p{L}\p{N}\p{Mn}\p{Mc}]|\p{Variation_Selector})+/gu, "_")
    .replace(/^_|_$/g, "") || title.trim();

/** Several rows may be made from one that is written. @param {string} row */
export const writtenRow = (row) => row.split("/")[0];

/** @type {(id: string, columns: ColumnView[]) => RowView} */
export const blankRow = (id, columns) => ({
  id,
  cells: columns.map(() => ""),
  piece: false,
  note: "",
  aside: false,
  elsewhere: "",
});

/** @type {(table: Cells, edit: Edit) => Cells} */
export function withEdit(table, edit) {
  const { columns, rows } = table;
  switch (edit.edit) {
    case "SetCells":
      return withCells((edit.newColumns ?? []).reduce(withColumn, table), edit);
    case "AddColumn":
      return withColumn(table, edit.title);
    case "RenameColumn": {
      const renamed = { name: columnName(edit.title), title: edit.title };
      return { rows, columns: columns.map((old) => (old.name === edit.column ? { ...old, ...renamed } : old)) };
    }
    case "AddRows": {
      const isBeside = (/** @type {RowView} */ { id }) => writtenRow(id) === writtenRow(edit.beside ?? "");
      const at = edit.side === "above" ? rows.findIndex(isBeside) : rows.findLastIndex(isBeside) + 1;
      const added = edit.new.map((id) => blankRow(id, columns));
      return { columns, rows: inserted(rows, edit.beside ? Math.max(at, 0) : rows.length, added) };
    }
    case "DuplicateRows": {
      const copies = new Map(edit.rows.map((id, at) => [id, edit.new[at]]));
      const added = rows.filter(({ id }) => copies.has(id)).map((row) => ({ ...row, id: copies.get(row.id) ?? "" }));
      return { columns, rows: inserted(rows, rows.findLastIndex(({ id }) => copies.has(id)) + 1, added) };
    }
    case "RemoveRows":
      return { columns, rows: parted(rows, edit.rows).others };
    case "MoveRows": {
      const { named, others } = parted(rows, edit.rows);
      return { columns, rows: inserted(others, Math.max(rows.indexOf(named[0]) + edit.by, 0), named) };
    }
    case "OrderRows": {
      const [byId, moving] = [new Map(rows.map((row) => [row.id, row])), new Set(edit.rows)];
      const coming = edit.rows.flatMap((id) => byId.get(id) ?? []).reverse();
      return { columns, rows: rows.map((row) => (moving.has(row.id) && coming.pop()) || row) };
    }
    default:
      return table;
  }
}

/** @type {(rows: RowView[], at: number, added: RowView[]) => RowView[]} */
const inserted = (rows, at, added) => rows.slice(0, at).concat(added, rows.slice(at));

/** @type {(rows: RowView[], ids: string[]) => { named: RowView[], others: RowView[] }} */
function parted(rows, ids) {
  const wanted = new Set(ids);
  return { named: rows.filter(({ id }) => wanted.has(id)), others: rows.filter(({ id }) => !wanted.has(id)) };
}

/** @type {(table: Cells, title: string) => Cells} */
function withColumn({ columns, rows }, title) {
  const name = columnName(title);
  if (columns.some((column) => column.name === name)) return { columns, rows };
  return {
    columns: [...columns, { name, title, locked: "" }],
    rows: rows.map((row) => ({ ...row, cells: [...row.cells, ""] })),
  };
}

/** @type {(table: Cells, edit: import("../messages.js").SetCells) => Cells} */
function withCells({ columns, rows }, { cells, newRows = [] }) {
  const known = new Set(newRows.length ? rows.map(({ id }) => id) : []);
  const added = newRows.filter((id) => !known.has(id)).map((id) => blankRow(id, columns));
  const changes = Map.groupBy(cells, ({ row }) => row);
  /** @param {RowView} row */
  const changed = (row) => {
    const texts = new Map(changes.get(row.id)?.map(({ column, text }) => [column, text]));
    const note = row.cells.some(Boolean) ? row.note : "";
    return { ...row, note, cells: columns.map(({ name }, at) => texts.get(name) ?? row.cells[at]) };
  };
  return { columns, rows: rows.concat(added).map((row) => (changes.has(row.id) ? changed(row) : row)) };
}
