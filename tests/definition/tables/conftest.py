import pytest

from cutsheet.definition.tables import read_table
from cutsheet.diagnostics import Pos, Report
from cutsheet.files import Workspace


class Read:
    def __init__(self, table, report):
        self.rows = [row.cells for row in table]
        self.lines = [row.pos.line for row in table]
        self.warnings = "\n".join(map(str, report.problems))


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name and read them as a table. Any error is raised."""

    def read(content, name="cards.csv", sheet=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = Report()
        table = read_table(Workspace(tmp_path), path, Pos(tmp_path / "game.yaml", 1), report, sheet, "cards")
        report.raise_errors()
        return Read(table, report)

    return read
