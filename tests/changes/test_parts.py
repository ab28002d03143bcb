"""After a change, only the parts of a board that look different are printed again."""

import json
import re
import shutil
import zipfile

import numpy as np
import pypdf
import pytest
from support import face_pdf, page_texts, pieces_of, render, run, write_game

from cutsheet.changes.manifest import read_manifest
from cutsheet.changes.old_sheets import crop_pieces
from cutsheet.commands.prepare import load, prepare

GAME = """
rules: {sea: "#ddeeff", rear: Rear}
tables: {places: places.csv}
release: {version: "1.0", papers: [a4, letter], inks: [full], pictures: []}
components:
  map:
    kind: board
    size: 420mm x 340mm
    count: 1
    front:
      - {shape: rect, in: bleed, fill: "${rules.sea}"}
      - {for: p in tables.places, text: "${p.name}", size: 20pt, x: "${p.x}mm", y: "${p.y}mm"}
"""
PLACES = "id,name,x,y\nhythe,Sandgate,40,40\nrye,Rye,320,280\nlydd,Lydd,150,100\n"
BACK = '    back: [{text: "${rules.rear}", size: 20pt, x: 30mm, y: 30mm}]\n    front:'


@pytest.fixture
def designer(fresh):
    shutil.rmtree(fresh.folder)
    write_game(fresh.folder, GAME, {"places.csv": PLACES})
    return fresh


def windows(designer, file="table.json"):
    """Of the parts on the sheets of the last build."""
    placements = json.loads((designer.out / file).read_text(encoding="utf-8"))["placements"]
    return sorted((place.get("part"), place.get("window")) for place in placements)


def reprint(designer, *args):
    """The labels of the parts that are printed, and the summary."""
    said = designer.run("build", *(() if "--since" in args else ("--changed",)), *args)
    return [label for label, _ in windows(designer)], said


def guide(designer):
    return " ".join(" ".join(page_texts(designer.out / "guide.pdf")).split())


class Table:
    """Pixels of the board as it lies there, with each print's parts laid over what was there before."""

    def __init__(self, designer):
        self.designer, self.pixels = designer, np.zeros((340, 420, 3), int)

    def print(self, *args):
        self.designer.print(*args)
        build = json.loads((self.designer.out / ("table.json" if args else "manifest.json")).read_text("utf-8"))
        pages = render(self.designer.out / next(iter(build["files"])), 4)
        for place in sorted(build["placements"], key=lambda place: place["window"]):
            box = [round(4 * place[key]) for key in ("y", "height", "x", "width")]
            part = pages[place["front"]["page"] - 1][box[0] : box[0] + box[1], box[2] : box[2] + box[3]]
            x, y, width, height = (round(length) for length in place["window"])
            width, height = width - 10 * (x + width < 420), height - 10 * (y + height < 340)
            self.pixels[y : y + height, x : x + width] = coarse(np.rot90(part, place["rotation"] // 90), width, height)

    def shows_the_game(self):
        [piece] = pieces_of(self.designer.folder)
        return np.abs(self.pixels - coarse(render(face_pdf(piece), 4)[0], 420, 340)).max() < 150


def coarse(image, width, height):
    return image[: 4 * height, : 4 * width].reshape(height, 4, width, 4, 3).mean(axis=(1, 3))


def test_a_renamed_town_costs_one_sheet_and_the_guide_says_what_to_do(designer):
    designer.print()
    whole = windows(designer, "manifest.json")
    designer.edit("places.csv", "Sandgate", "Hythe")
    assert "replace part A1" in designer.run("diff")
    assert json.loads(designer.run("diff", "--json"))["changed"][0]["parts"] == ["A1"]
    _, said = reprint(designer)
    assert windows(designer) == whole[:1]
    assert "on 1 sheet" in said
    [sheet] = page_texts(designer.out / "duel-a4-changed.pdf")
    assert "Hythe" in sheet
    assert "Rye" not in sheet
    assert "cut this flap off" in sheet
    for words in ("map: replace part A1", "on top of the old one", "Keep every piece"):
        assert words in guide(designer)
    build = read_manifest(designer.out / "table.json")
    assert not list(crop_pieces(build, build.inventory.looks))  # a part is no picture of the board


def test_the_table_matches_the_game_through_changes_and_changes_back(designer):
    table = Table(designer)
    table.print()
    whole = dict(windows(designer, "manifest.json"))
    x = whole["B1"][0]
    edits = [
        ("Lydd,150", f"Lydd,{x - 8}", ["A1", "B1"]),  # across the seam, which stays where it is
        ("Rye", "Winchelsea", ["B2"]),
        ("Winchelsea", "Rye", ["B2"]),
        (f"Lydd,{x - 8}", "Lydd,150", ["A1", "B1"]),
    ]
    for old, new, parts in edits:
        designer.edit("places.csv", old, new)
        assert not table.shows_the_game()
        table.print("--changed")
        assert windows(designer) == [(label, whole[label]) for label in parts]
        assert table.shows_the_game()
        designer.run("printed")
        assert designer.diff() == {}


def test_seams_are_kept_on_other_paper_while_the_parts_fit(designer):
    designer.print()
    first = windows(designer, "manifest.json")[:1]
    designer.edit("places.csv", "Sandgate", "Hythe")
    for options in (("--paper", "letter"), ("--paper", "a3"), ("--margin", "8mm")):
        reprint(designer, *options)
        assert windows(designer) == first
    labels, said = reprint(designer, "--paper", "a5")
    assert len(labels) > 4
    assert "All of map is printed again, since the parts of the old one do not suit A5" in said
    assert "Take 1 old piece out" in guide(designer)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("420mm x 340mm", "421mm x 340mm", "its size or shape has changed"),
        ("count: 1", "seams: {x: 200mm}", "its `seams` are not those of the old one"),
        ("#ddeeff", "#ffeedd", "every part looks different"),
    ],
)
def test_the_whole_board_is_printed_with_the_reason(designer, old, new, why):
    designer.print()
    designer.edit("places.csv", "Sandgate", "Hythe")
    designer.edit("game.yaml", old, new)
    labels, said = reprint(designer)
    assert len(labels) == 4
    assert why in said
    designer.run("printed")
    designer.edit("places.csv", "Hythe", "Dover")
    assert reprint(designer)[0] == ["A1"]


def test_other_seams_alone_are_no_change(designer):
    designer.print()
    designer.edit("game.yaml", "count: 1", "seams: {x: 200mm}")
    assert designer.diff() == {}


def test_copies_are_repaired_and_new_ones_are_joined_alike(designer):
    designer.edit("game.yaml", "count: 1", "count: 2")
    designer.print()
    whole = windows(designer, "manifest.json")
    designer.edit("game.yaml", "count: 2", "count: 3")
    designer.edit("places.csv", "Sandgate,40", f"Sandgate,{dict(whole)['B1'][0] - 9}")
    assert "replace parts A1 and B1 of 2 copies, print 1 copy" in designer.run("diff")
    designer.print("--changed")
    assert windows(designer) == sorted(whole[::2] + [part for part in whole if part[0] in ("A1", "B1")])
    designer.edit("game.yaml", "count: 3", "count: 2")
    designer.edit("places.csv", "Rye", "Deal")
    assert reprint(designer, "--copies", "2")[0] == ["B2"] * 4
    assert "Take 2 old pieces out" in guide(designer)
    assert "on all 4 copies" in guide(designer)


def test_a_back_counts_only_if_it_was_printed(designer):
    designer.edit("game.yaml", "    front:", BACK)
    designer.print()
    designer.edit("game.yaml", "rear: Rear", "rear: Verso")
    assert reprint(designer)[0] == ["B1"]
    assert "through every layer" in guide(designer)
    designer.print("--layout", "fronts")
    designer.edit("game.yaml", "rear: Verso", "rear: Rear")
    designer.edit("places.csv", "Rye", "Deal")
    assert reprint(designer)[0] == ["B2"]
    assert reprint(designer, "--layout", "duplex")[0] == ["B1", "B2"]


def test_low_ink_is_compared_as_it_was_printed(designer):
    designer.edit("game.yaml", '"${rules.sea}"', '"#fafafa"')
    designer.print("--ink", "low")
    designer.edit("game.yaml", "#fafafa", "#fafafb")
    assert designer.diff() == {}
    designer.edit("places.csv", "Rye", "Deal")
    assert reprint(designer)[0] == ["B2"]
    assert "the old one is in low ink" in reprint(designer, "--ink", "full")[1]


def test_parts_made_for_another_board_are_recorded_as_they_lie(designer):
    designer.print()
    designer.edit("places.csv", "Rye", "Deal")
    designer.run("build", "--changed", "--out", "first")
    designer.edit("places.csv", "Deal", "Rye")
    designer.edit("places.csv", "Sandgate", "Hythe")
    designer.run("build", "--changed")
    designer.run("printed", "--out", "first")
    designer.run("printed")
    assert reprint(designer)[0] == ["B2"]


def test_parts_that_do_not_fit_the_table_leave_its_record_alone(designer):
    designer.print()
    designer.edit("places.csv", "Rye", "Deal")
    designer.run("build", "--changed", "--out", "stale")
    designer.edit("places.csv", "Deal", "Rye")
    designer.print("--paper", "a3")
    designer.run("printed", "--out", "stale")
    assert designer.diff() == {}


def test_a_record_without_seams_leads_to_the_whole_board(designer):
    designer.print()
    record = designer.folder / "printed.json"
    content = json.loads(record.read_text(encoding="utf-8"))
    designer.edit("places.csv", "Rye", "Deal")
    for split in content["splits"].values():
        split["x"] = [300, 200]
    record.write_text(json.dumps(content), encoding="utf-8")
    assert "its `splits` cannot be read" in designer.fail("diff")
    del content["splits"]
    record.write_text(json.dumps(content), encoding="utf-8")
    labels, said = reprint(designer)
    assert len(labels) == 4
    assert "no record of where the old one is joined" in said


def test_a_revision_is_repaired_only_if_its_seams_are_known(designer):
    designer.commit()
    designer.edit("places.csv", "Rye", "Deal")
    assert len(reprint(designer, "--since", "HEAD")[0]) == 4
    designer.edit("places.csv", "Deal", "Rye")
    designer.print()
    designer.edit("places.csv", "Rye", "Deal")
    assert reprint(designer, "--since", "HEAD")[0] == ["B2"]
    (designer.folder / "printed.json").unlink()
    designer.edit("game.yaml", "count: 1", "seams: {x: 50%, y: 50%}")
    designer.commit()
    designer.edit("places.csv", "Sandgate", "Hythe")
    assert reprint(designer, "--since", "HEAD")[0] == ["A1"]


def release(designer, version, *args):
    """By paper, the texts of the sheets in its update pack; and its manifest."""
    result = run("release", "duel", "--version", version, *args)
    assert result.exit_code == 0, result.output
    with zipfile.ZipFile(designer.out / f"release/duel-{version}.zip") as archive:
        names = [name for name in archive.namelist() if "/duel-update-" in name]
        sheets = {name.rpartition("-")[2][:-4]: page_texts(archive.read(name)) for name in names}
        return sheets, json.loads(archive.read("data/manifest-en.json"))


def seams_of(manifest):
    return {name: [(s["x"], s["y"]) for s in own.values()] for name, own in manifest["edition_splits"].items()}


def test_an_update_says_how_many_boards_to_keep_if_some_go(designer):
    designer.edit("game.yaml", "count: 1", "count: 2")
    release(designer, "1.0")
    designer.edit("game.yaml", "count: 2", "count: 1")
    designer.edit("places.csv", "Rye", "Deal")
    release(designer, "1.1", "--since", "1.0")
    listed = " ".join((designer.out / "release/update-from-1.0/changes.txt").read_text(encoding="utf-8").split())
    assert "Keep 1 copy: your guide shows which of its parts to replace. Throw away 1 copy." in listed


def test_update_packs_fit_both_those_who_updated_and_those_who_printed_afresh(designer):
    _, first = release(designer, "1.0")
    x = seams_of(first)["a4, full ink"][0][0][0]
    designer.edit("places.csv", "Lydd,150", f"Lydd,{x - 8}")
    sheets, second = release(designer, "1.1", "--since", "1.0")
    assert [len(sheets[paper]) for paper in ("a4", "letter")] == [2, 2]
    assert seams_of(second) == seams_of(first)
    listed = (designer.out / "release/update-from-1.0/changes.txt").read_text(encoding="utf-8")
    assert "your guide shows which of its parts to replace" in listed
    assert "Throw away" not in listed
    assert release(designer, "1.1")[1] == second
    designer.edit("places.csv", "Rye", "Deal")
    assert "replace part B2" in designer.run("diff", "--since", "1.1")
    sheets, _ = release(designer, "1.2", "--since", "1.1")
    assert [len(pages) for pages in sheets.values()] == [1, 1]


def test_a_release_without_seams_never_leads_to_a_part(designer):
    designer.edit("game.yaml", "[a4, letter]", "[a4]")
    _, manifest = release(designer, "1.0")
    del manifest["edition_splits"]
    write_game(designer.root / "old", "", {"data/manifest-en.json": json.dumps(manifest)})
    sheets, manifest = release(designer, "1.1", "--since", "old")
    assert not sheets
    assert "edition_splits" not in manifest  # those who update keep the older seams
    designer.edit("places.csv", "Rye", "Deal")
    sheets, manifest = release(designer, "1.2", "--since", "1.1")
    assert len(sheets["a4"]) == 4
    assert "edition_splits" in manifest


def test_a_release_of_fronts_tells_nothing_of_its_backs(designer):
    designer.edit("game.yaml", "[a4, letter]", "[a4], layout: fronts")
    _, plain = release(designer, "1.0")
    designer.edit("game.yaml", "    front:", BACK)
    assert release(designer, "1.1")[1]["edition_splits"] == plain["edition_splits"]
    designer.edit("places.csv", "Rye", "Deal")
    assert len(release(designer, "1.2", "--since", "1.1")[0]["a4"]) == 1


def test_the_eclipse_event_bar_loses_only_the_part_whose_cup_has_moved(fresh):
    def cutsheet(command, *args):
        result = run(command, "perilous-planet", *args)
        assert result.exit_code == 0, result.output
        return result.stdout

    bar = ("--only", "eclipse-bar")
    cutsheet("build", *bar, "--paper", "a4")
    cutsheet("printed")
    moved = ("--set", "rules.bar.cups=[3, 5, 6, 9, 11]")
    assert "replace part B1  [rules.bar.cups: [3, 5, 7, 9, 11] -> [3, 5, 6, 9, 11]]" in cutsheet("diff", *bar, *moved)
    assert "on 1 sheet" in cutsheet("build", *bar, "--changed", *moved)
    [place] = json.loads((fresh.root / "build/perilous-planet/table.json").read_text(encoding="utf-8"))["placements"]
    bars = (
        prepare(load("perilous-planet", overrides={"rules.bar.cups": [3, 5, cup, 9, 11]}), bar[1:]) for cup in (7, 6)
    )
    old, new = (render(face_pdf(each.pieces[0]), 1)[0] for each in bars)
    differing = np.nonzero((old != new).any(axis=(0, 2)))[0]
    assert place["window"][0] < differing.min() < differing.max() < place["window"][0] + place["window"][2] - 10


def test_sorting_the_rows_of_a_loop_reprints_only_where_things_overlap(designer):
    def write(*rows):
        (designer.folder / "places.csv").write_text("\n".join(["id,name,x,y", *rows]), encoding="utf-8")

    rows = ["a,Ash,40,40", "b,Rye,90,70", "c,Lydd,320,280", "d,Deal,324,282"]
    write(*rows)
    designer.print()
    write(rows[2], rows[1], rows[3], rows[0])
    assert designer.diff() == {}
    write(*reversed(rows))
    assert "replace part B2  [the rows of places were reordered]" in designer.run("diff")


def test_a_board_that_loses_its_back_says_so(designer):
    designer.edit("game.yaml", "    front:", "    back: [{shape: rect, fill: pink}]\n    front:")
    designer.print()
    designer.edit("places.csv", "Rye", "Deal")
    assert "since the old one was printed with its back" in reprint(designer, "--layout", "fronts")[1]


def test_a_pack_names_a_map_and_its_renamed_place_once_and_close_up(designer):
    text = (
        GAME.partition("      - {for")[0]
        + '      - {places: "${tables.places}"}\n    back: [{places: "${tables.places}"}]\n'
    )
    write_game(designer.folder, text.replace("[a4, letter]", "[a4]"), {})
    release(designer, "1.0")
    designer.edit("places.csv", "Rye", "Deal")
    release(designer, "1.1", "--since", "1.0")
    pack = designer.out / "release/update-from-1.0"
    assert (pack / "changes.txt").read_text(encoding="utf-8").splitlines()[-2:] == [
        "- map: Keep it: your guide shows which of its parts to replace.",
        "  - “Rye” → “Deal”",
    ]
    images = pypdf.PdfReader(pack / "changes.pdf").pages[0].images
    assert [round(each.image.width / each.image.height, 1) for each in images] == [2, 2]


def test_a_pack_tells_a_new_place_from_a_changed_one(designer):
    each = '[{text: "${item.vp}"}, {text: "${item.name}", size: 14pt, at: top, anchor: bottom}]'
    text = GAME.partition("      - {for")[0] + f'      - {{places: "${{tables.places}}", each: {each}}}\n'
    places = "name,x,y,vp\nVerdun,40,90,3\nMetz,320,280,3\n"
    write_game(designer.folder, text.replace("[a4, letter]", "[a4]"), {"places.csv": places})
    release(designer, "1.0")
    designer.edit("places.csv", "Verdun,40,90,3", "Neuf,90,40,1\nVerdun,40,90,9")
    release(designer, "1.1", "--since", "1.0")
    changed, added = (designer.out / "release/update-from-1.0/changes.txt").read_text("utf-8").splitlines()[-2:]
    assert changed == "  - “3 Verdun” → “9 Verdun”"
    assert "“1 Neuf”" in added
    assert "→" not in added


def test_a_release_keeps_the_seams_of_the_one_before_so_that_a_late_pack_has_parts(designer):
    designer.edit("game.yaml", "[a4, letter]", "[a4]")
    first = seams_of(release(designer, "1.9")[1])
    designer.edit("places.csv", "Lydd,150", f"Lydd,{first['a4, full ink'][0][0][0] - 8}")
    assert seams_of(release(designer, "1.10")[1]) == first
    assert "print 2 board parts" in designer.run("release", "--version", "1.10", "--since", "1.9").lower()


def test_a_late_pack_says_why_it_has_the_whole_board(designer):
    designer.edit("game.yaml", "[a4, letter]", "[a4]")
    x = seams_of(release(designer, "1.0", "--out", "build")[1])["a4, full ink"][0][0][0]
    old = shutil.move(designer.out / "release/duel-1.0.zip", designer.root / "old.zip")
    shutil.rmtree(designer.out)
    designer.edit("places.csv", "Lydd,150", f"Lydd,{x - 8}")
    release(designer, "1.1")
    assert "since this version is released already" in designer.run("release", "--version", "1.1", "--since", str(old))


def test_copies_with_other_seams_each_get_their_own_parts(designer):
    designer.print("--paper", "a3")
    large = windows(designer, "manifest.json")
    designer.edit("game.yaml", "count: 1", "count: 2")
    designer.print("--changed", "--paper", "a4")
    small = windows(designer)
    designer.edit("places.csv", "Sandgate", "Hythe")
    assert "replace part A1 of 1 copy, replace part A1 of 1 copy" in designer.run("diff")
    designer.print("--changed", "--paper", "a3")
    assert windows(designer) == sorted([large[0], small[0]])
    assert guide(designer).count("for a copy whose joins are as in the picture") == 2
    assert designer.diff() == {}
    designer.edit("places.csv", "Rye", "Deal")
    designer.print("--changed", "--paper", "a4")
    assert windows(designer) == sorted([*small, small[-1]])
    designer.edit("places.csv", "Deal", "Rye")
    assert reprint(designer)[0] == ["B2", "B2"]


def test_a_further_copy_takes_the_printed_seams_if_they_fit(designer):
    designer.print("--paper", "a5")
    first = windows(designer, "manifest.json")
    designer.edit("game.yaml", "count: 1", "count: 2")
    reprint(designer, "--paper", "a4")
    assert windows(designer) == first


def test_a_named_record_is_repeated_as_it_was_printed(designer):
    designer.print("--ink", "low", "--paper", "letter")
    record = shutil.move(designer.folder / "printed.json", designer.root / "other.json")
    designer.edit("places.csv", "Rye", "Deal")
    assert run("build", "duel", "--since", record).exit_code == 0
    assert [label for label, _ in windows(designer)] == ["B2"]
    assert list(designer.out.glob("duel-letter*-changed.pdf"))


def test_a_board_is_folded_once_its_parts_are_in(designer):
    designer.edit("game.yaml", "count: 1", "folds: 50%")
    designer.print()
    designer.edit("places.csv", "Rye", "Deal")
    reprint(designer)
    words = guide(designer)
    assert words.rindex("Glue") < words.index("Fold the map")


def test_a_lid_in_parts_is_reprinted_whole(designer):
    box = "components: {crate: {kind: box, style: two-piece, size: 280mm x 200mm x 50mm, front: [{text: Ash}]}}"
    write_game(designer.folder, box, {})
    designer.print()
    whole = json.loads((designer.out / "manifest.json").read_text(encoding="utf-8"))["placements"]
    designer.edit("game.yaml", "Ash", "Oak")
    said = designer.run("diff")
    assert "crate/lid  print 1 copy, throw away 1" in said
    labels, summary = reprint(designer)
    assert len(labels) == sum(place["id"] == "lid" for place in whole) > 1
    assert not re.search("[Rr]eplace|board part", said + summary + guide(designer))
    assert "All of crate/lid is printed again, since a glued box cannot take a new part" in summary


SHOWN = """
rules: {town: Venice, road: 2, toll: 7}
release: {version: "1.0", papers: [a4], inks: [full], pictures: []}
components:
  map:
    kind: card
    front:
      - {text: "2", y: 5mm, height: 8mm}
      - {text: "${rules.town}", y: 25mm, height: 8mm}
      - {text: "${rules.road}", y: 45mm, height: 8mm}
      - {text: "${rules.toll}", y: 65mm, height: 8mm}
  box: {kind: box, style: two-piece, size: 70mm x 95mm x 20mm, front: [], back: [{piece: map}]}
"""


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ("town: Trieste, road: 3, toll: 7", ["“Venice” → “Trieste”", "“2” → “3”"]),
        ("town: Venice, road: 7, toll: 9", ["New text: “9”", "Text removed: “2”"]),
    ],
)
def test_a_pack_pairs_only_texts_that_belong_together_and_names_the_tray(designer, rules, told):
    write_game(designer.folder, SHOWN, {})
    release(designer, "1.0")
    designer.edit("game.yaml", "town: Venice, road: 2, toll: 7", rules)
    release(designer, "1.1", "--since", "1.0")
    listed = (designer.out / "release/update-from-1.0/changes.txt").read_text("utf-8").splitlines()
    assert listed[-3:] == ["- box (base): Replace it.", *(f"  - {line}" for line in told)]


def test_what_shows_a_changed_piece_or_reminder_has_that_as_its_cause(designer):
    text = SHOWN.replace("${rules.town}", "Padua") + "  book: {kind: rulebook, source: book.md}\n"
    text += "keywords: {Dock: {reminder: Stop here.}}\n"
    write_game(designer.folder, text, {"book.md": "![](piece:map)\n\n[[glossary]]\n"})
    designer.print()
    designer.edit("game.yaml", "Padua", "Trieste")
    designer.edit("game.yaml", "Stop here", "Wait here")
    lines = designer.run("diff").splitlines()
    box, book = (next(line for line in lines if name in line) for name in ("box/base", "book"))
    assert "it shows map/map, which has changed" in box
    assert "it shows map/map, which has changed" in book
    assert "the reminder of Dock was edited" in book


def in_both_inks(designer):
    designer.edit("game.yaml", "[a4, letter], inks: [full]", "[a4], inks: [full, low]")


def pack_text(designer, name):
    file = designer.out / "release/update-from-1.0" / name
    return file.read_text("utf-8") if name.endswith(".txt") else " ".join(" ".join(page_texts(file)).split())


def test_a_pack_says_which_ink_needs_the_whole_board_and_calls_it_by_its_title(designer):
    in_both_inks(designer)
    release(designer, "1.0")
    manifest = designer.out / "release/data/manifest-en.json"
    content = json.loads(manifest.read_text("utf-8"))
    del content["edition_splits"]["a4, low ink"]
    manifest.write_text(json.dumps(content), "utf-8")
    shutil.copytree(designer.out / "release", designer.root / "old")
    designer.edit("places.csv", "Rye", "Deal")
    said = designer.run("release", "--version", "1.1", "--since", "old")
    assert "Update from 1.0 (Full colour): Print 1 board part." in said
    assert "Update from 1.0 (Low ink): Print 1 piece; throw away 1 old piece." in said
    assert "Low ink: All of map is printed again" in said
    for name in ("changes.txt", "changes.pdf"):
        assert "Full colour: Keep it: your guide shows" in pack_text(designer, name)
        assert "Low ink: Replace it." in pack_text(designer, name)
    assert "Low ink: Take out the old pieces" in pack_text(designer, "changes.pdf")
    assert re.search(r"☐\s*map ×\s*1 map: changed", pack_text(designer, "guides/update-guide-a4-low-ink.pdf"))


def test_a_pack_has_no_board_for_an_ink_that_does_not_show_the_edit(designer):
    in_both_inks(designer)
    release(designer, "1.0")
    designer.edit("game.yaml", "#ddeeff", "#ddeefa")
    sheets, manifest = release(designer, "1.1", "--since", "1.0")
    assert list(sheets) == ["a4"]
    assert "Low ink: Keep it as it is." in pack_text(designer, "changes.txt")
    assert len(manifest["edition_splits"]) == 2


def test_a_release_names_a_new_place_that_its_kept_seams_cross(designer):
    text = GAME.partition("      - {for")[0] + '      - {places: "${tables.places}", place-size: 20mm}\n'
    write_game(designer.folder, text.replace("[a4, letter]", "[a4]"), {})
    [([x], _)] = seams_of(release(designer, "1.0")[1])["a4, full ink"]
    designer.edit("places.csv", "Lydd,150", f"Lydd,{x}")
    said = designer.run("release", "--version", "1.1")
    assert "To keep its earlier seams, map is joined through Lydd at x = " in said


@pytest.mark.parametrize(
    ("front", "names"),
    [
        ("{text: $name}", ["mats/Red", "mats/Blue"]),
        ("{shape: rect, fill: $name}, {places: [{id: a, name: Ely, x: 30, y: 30}]}", ["mats/#1", "mats/#2"]),
    ],
)
def test_the_labels_of_parts_say_which_board_they_are_of_as_the_guide_does(designer, front, names):
    mats = f"{{kind: board, size: 300mm x 140mm, data: [{{name: Red}}, {{name: Blue}}], front: [{front}]}}"
    write_game(
        designer.folder, f"release: {{papers: [a4], inks: [full], pictures: []}}\ncomponents: {{mats: {mats}}}", {}
    )
    designer.run("release")
    sheets, told = (" ".join(page_texts(designer.out / "release" / f)) for f in ("duel-a4.pdf", "guides/guide-a4.pdf"))
    for name in names:
        assert f"{name} A1" in sheets
        assert f"{name} B1" in sheets
        assert name in told
