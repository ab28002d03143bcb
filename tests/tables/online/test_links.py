"""Links and hosts, as text. Nothing here opens a connection."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cutsheet import GameError
from cutsheet.tables.online.links import check_host, file_address, split_link

SHEETS = "https://docs.google.com/spreadsheets"


@pytest.mark.parametrize(
    ("link", "suffix", "address"),
    [
        (f"{SHEETS}/d/K-e_y/edit?gid=7#gid=7", ".xlsx", "K-e_y/export?format=xlsx"),
        (f"{SHEETS}/d/KEY/edit?gid=0#gid=7&range=A1", ".csv", "KEY/export?format=csv&gid=7"),
        (f"{SHEETS}/d/KEY/edit?usp=sharing", ".ods", "KEY/export?format=ods"),
        (f" <{SHEETS}/u/1/d/KEY/htmlview#gid=3> ", ".tsv", "KEY/export?format=tsv&gid=3"),
        ("docs.google.com/spreadsheets/d/KEY", ".xlsx", "KEY/export?format=xlsx"),
        ("http://docs.google.com/a/school.example/spreadsheets/d/KEY/edit", ".csv", "KEY/export?format=csv"),
        (f"{SHEETS}/d/KEY/edit?resourcekey=0-r", ".xlsx", "KEY/export?format=xlsx&resourcekey=0-r"),
        (f"{SHEETS}/d/KEY/export?format=csv&gid=4", ".csv", "KEY/export?format=csv&gid=4"),
        (f"{SHEETS}/d/KEY/gviz/tq?tqx=out:csv&sheet=A B", ".csv", "KEY/gviz/tq?tqx=out:csv&sheet=A%20B"),
        (f"{SHEETS}/d/e/2P-x/pub?gid=5&single=true&output=csv", ".csv", "e/2P-x/pub?gid=5&single=true&output=csv"),
        (f"{SHEETS}/d/e/2P-x/pubhtml", ".xlsx", "e/2P-x/pub?output=xlsx"),
        (f"{SHEETS}/d/e/2P-x/pubhtml#gid=5", ".csv", "e/2P-x/pub?gid=5&single=true&output=csv"),
    ],
)
def test_a_pasted_link_gives_the_address_of_its_file(link, suffix, address):
    assert file_address(link, suffix) == f"{SHEETS}/d/{address}"


@pytest.mark.parametrize(
    "link",
    ["", "cards", "file:///cards.csv", "ftp://a.invalid/c", "https://[", "https://docs.google.com/document/d/K/edit"],
)
def test_what_is_no_link_of_a_sheet_is_refused(link):
    with pytest.raises(GameError, match="copy the link"):
        file_address(link, ".csv")


@pytest.mark.parametrize(
    ("address", "allowed", "passes"),
    [
        ("https://docs.google.com/x", [], True),
        ("https://doc-0k-aa-sheets.googleusercontent.com/x", [], True),
        ("http://doc-0k-aa-sheets.googleusercontent.com/x", [], False),
        ("https://docs.google.com:8443/x", [], False),
        ("https://docs.google.com.other.invalid/x", [], False),
        ("https://docs.google.com@other.invalid/x", [], False),
        ("https://sites.googleusercontent.com/x", [], False),
        ("http://club.invalid/x", ["Club.invalid"], True),
        ("http://club.invalid:81/x", ["club.invalid:81"], True),
        ("http://club.invalid:82/x", ["club.invalid:81"], False),
        ("https://sub.club.invalid/x", ["club.invalid"], False),
    ],
)
def test_only_googles_sheet_hosts_and_allowed_ones_pass(address, allowed, passes):
    try:
        check_host(split_link(address), allowed)
    except GameError:
        assert not passes
    else:
        assert passes


@given(st.lists(st.sampled_from([*":/?#@[]. é%\n\\", "https://", "docs.google.com", "/spreadsheets/d/K", "gid=1"])))
def test_any_text_gives_a_web_address_or_an_error(pieces):
    try:
        address = file_address("".join(pieces), ".csv")
    except GameError as failure:
        assert failure.problems[0].remedy
    else:
        assert address.startswith("https://")
        assert not set(address) & set(" \n#")
