"""Gestures in the table."""

from editing import paste

from model.gestures import CELLS, GRID, PROSE, TAGGED, command, write


def choose_cell(tab):
    """The cursor must stay where it is put, whatever lands meanwhile, for as long as that row is there."""
    if not (pressed := tab.click(CELLS, event="pointerdown", which=tab.random.random() ** 2)):
        return False
    tab.run.pass_time(may_ask=False)
    screen, row = tab.look(), pressed["under"]["row"]
    if row and row in screen["rows"] and screen["cursor"]:
        assert screen["cursor"]["row"] == row, f"the cursor was put in {row}, and has gone to {screen['cursor']}"
    return bool(screen["cursor"]) and screen["cursor"]["column"] in PROSE


def type_in_cell(tab):
    if choose_cell(tab):
        is_added = tab.random.random() < 0.3 and tab.press(GRID, "F2")
        write(tab, "cell", " " if is_added else "")


def add_row(tab):
    if choose_cell(tab):
        screen = tab.press(GRID, "Control+Enter") if tab.random.random() < 0.5 else tab.click("#add-row")
        if screen:
            command(tab, screen, "add row", "AddRows", rows=screen["highlighted"])
            write(tab, "cell")


def change_rows(tab):
    if not choose_cell(tab):
        return
    name, edit, key = tab.random.choice(
        [
            ("remove rows", "RemoveRows", ""),
            ("copy rows", "DuplicateRows", "Control+Shift+D"),
            ("move rows", "MoveRows", "Alt+ArrowUp"),
            ("move rows", "MoveRows", "Alt+ArrowDown"),
        ]
    )
    if tab.random.random() < 0.25:
        tab.press(GRID, "Shift+ArrowDown")
    for _ in range(tab.random.choice([1, 1, 2])):
        if len(tab.look()["rows"]) > 4 and (screen := tab.press(GRID, key) if key else tab.click("#remove-rows")):
            command(tab, screen, name, edit, rows=screen["highlighted"])


def clear_cell(tab):
    if choose_cell(tab) and (screen := tab.press(GRID, "Delete")) and (cursor := screen["cursor"]):
        command(tab, screen, "set cells", "SetCells", cells=[(cursor["row"], cursor["column"], "")])


def paste_cells(tab):
    if not choose_cell(tab):
        return
    texts = [tab.run.fresh() for _ in range(tab.random.randint(2, 3))]
    cursor = tab.look()["cursor"]  # the name of any other column would be asked about
    header = tab.random.choice([[], [cursor["column"]]]) if cursor else []
    if tab.aim_keys(GRID):
        paste(tab.page, "\n".join([*header, *texts]) + "\n")
    if (screen := tab.seen("paste")) and (cursor := screen["cursor"]):
        rows, column = [*screen["rows"][cursor["at"] :], "", "", ""], header[0] if header else cursor["column"]
        cells = [(row, column, text) for row, text in zip(rows, texts, strict=False)]
        command(tab, screen, "set cells", "SetCells", cells=cells)


def sort_or_filter(tab):
    how = tab.random.choice(["sort", "sort", "filter", "as written", "save"])
    if how == "sort" and tab.click(f"{TAGGED} [role=columnheader] button"):
        tab.click(".menu button:is(:nth-of-type(1), :nth-of-type(2))")
    elif how == "filter" and tab.click("#filter") and tab.press("#filter", "Control+a"):
        tab.press("#filter", tab.random.choice("aeos"))
    elif how == "as written":
        tab.click("#arrangement button:last-of-type")
    elif how == "save" and (screen := tab.click("#arrangement button:not(:last-of-type)")):
        command(tab, screen, "order rows", "OrderRows", rows=screen["rows"])
