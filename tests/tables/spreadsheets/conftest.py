import pytest

from cutsheet.core.diagnostics import Pos, Report
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import Scope
from cutsheet.definition.yamltree import from_python
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Uses, as_questions
from cutsheet.tables.spreadsheets import Spreadsheets
from cutsheet.tables.spreadsheets.suspects import row_doubt


class Read:
    def __init__(self, table, report):
        self.rows = [row.cells for row in table.rows]
        self.lines = [row.pos.line for row in table.rows]
        self.private = table.private
        self.warnings = "\n".join(map(str, report.problems))


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name and read them as a table. Any error is raised."""

    def read(content, name="cards.csv", sheet=None, **keys):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = Report()
        written = {"file": name, **({"sheet": sheet} if sheet else {}), **keys}
        data = DataKeys.read(from_python(written, Pos(tmp_path / "game.yaml", 1)), "`data`", Scope({}), report)
        table = Spreadsheets(Workspace(tmp_path)).table(path, data, "cards", Uses(), report)
        report.add(
            *as_questions([*table.doubts, *([row_doubt(table.suspects, data, "cards")] if table.suspects else [])])
        )
        report.raise_errors()
        return Read(table, report)

    return read
