import json
import re
from collections import Counter

import pytest
from support import ROOT

from cutsheet.commands.build import build
from cutsheet.commands.export import export, preflight
from cutsheet.commands.prepare import load, prepare


@pytest.fixture(scope="module", params=["all-systems-down", "perilous-planet"])
def bundled(request):
    return load(ROOT / "components" / request.param)


def test_every_component_goes_clean_to_the_game_crafter_in_the_manifests_quantities(bundled, tmp_path):
    result = export(bundled, "gamecrafter", out=tmp_path)
    assert (result.warnings, result.left_out) == ((), {})
    assert {path.name for path in (result.folder / "upload").iterdir() if path.is_dir()} == set(bundled.components)

    build(bundled, out=tmp_path, only=[name for name, c in bundled.components.items() if c.kind.name != "rulebook"])
    pieces = json.loads((tmp_path / bundled.name / "manifest.json").read_text())["pieces"]
    flat = [piece for piece in pieces if bundled.components[piece["component"]].kind.name not in ("die", "box")]
    named = (
        re.fullmatch(r"upload/([^/]+)/(?:.+/)?(.+)\[face,(\d+)]\.png", path.relative_to(result.folder).as_posix())
        for path in result.files
    )
    assert {(m[1], m[2]): int(m[3]) for m in named if m} == {(p["component"], p["id"]): p["count"] for p in flat}

    ordered, printed = Counter(), Counter()
    for row in (result.folder / "order.txt").read_text("utf-8").split("\n\n")[0].splitlines()[3:]:
        ordered[row.split()[0]] += int(row.split()[2])
    for piece in pieces:
        printed[piece["component"]] += piece["count"]
    assert ordered == printed + Counter(rulebook=1)


def test_the_cards_pass_clean_for_the_other_printers(bundled):
    cards = [name for name, component in bundled.components.items() if component.kind.name == "card"]
    prepared = prepare(bundled, cards)
    assert cards and preflight(prepared, "mpc").left_out == preflight(prepared, "drivethrucards").left_out == {}
    assert prepared.report.problems == ()
