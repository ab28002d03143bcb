import pytest

from cutsheet.core.diagnostics import Pos, Report
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import Scope
from cutsheet.definition.yamltree import from_python
from cutsheet.tables.data import DataKeys
from cutsheet.tables.spreadsheets import Spreadsheets
from cutsheet.tables.spreadsheets.header import find_header


class Read:
    def __init__(self, table, report, header_row):
        self.rows = [row.cells for row in table]
        self.lines = [row.pos.line for row in table]
        self.header_row = header_row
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
        reader = Spreadsheets(Workspace(tmp_path)).reader(path, data, "cards", report)
        table = reader.read()
        report.add(*(doubt.problem for doubt in reader.doubts))
        report.raise_errors()
        return Read(table, report, find_header(reader.sheet))

    return read
