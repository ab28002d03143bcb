"""The few lines that end a release: its editions, its zips and what its update pack asks of players."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import Inventory
from cutsheet.commands.summary import columns, left_out_at_home
from cutsheet.core.diagnostics import format_list, plural, printable, short_path
from cutsheet.core.files import MEGABYTE
from cutsheet.core.messages import ENGLISH
from cutsheet.core.output import safe_name
from cutsheet.exports.releases.editions import PaperAndInk, by_edition
from cutsheet.exports.releases.folder import PostedZip
from cutsheet.exports.releases.pages import Offer
from cutsheet.game.model import Game

_SAME = "Nothing has changed that players must print."


class ReleasedLanguage(NamedTuple):
    """What a release holds in one language. `since` and `changes` are None if it has no update pack."""

    code: str
    offers: Sequence[Offer]
    since: str | None
    changes: Mapping[PaperAndInk, Changes] | None
    public: Inventory  # as players have it
    own: Inventory
    game: Game


def summarise_release(
    game: Game,
    version: str,
    is_stated: bool,
    languages: Sequence[ReleasedLanguage],
    zips: Sequence[PostedZip],
    notes: Sequence[str],
) -> str:
    offers = languages[0].offers
    papers = dict.fromkeys(offer.paper.title for offer in offers)
    choices = [
        format_list(_with_sheets(paper, languages) for paper in papers),
        f"{format_list(dict.fromkeys(offer.ink for offer in offers))} ink",
        format_list(language.code for language in languages),
    ]
    head = f"{game.title} {version}: {plural(len(offers) * len(languages), 'edition')}: {'; '.join(choices)}"
    purposes = ("the whole release, ready to post", "the update pack alone")
    files = {short_path(z.path): f"{purpose} ({_size(z.path)})" for z, purpose in zip(zips, purposes, strict=False)}
    folder = short_path(zips[0].path.parent)
    files[f"{folder}/"] = "the same files unpacked, to look over; store pictures are in pictures/"
    lines = [*game.notes, *columns(files), *(_updates(languages) if len(zips) > 1 else ())]
    lines += [*dict.fromkeys(notes), *left_out_at_home(game)]
    if not is_stated:
        lines.append(f"The game states no version, so this is {version}. Set `version` under `release`, or --version.")
    lines += _kept(version, *zips)
    lines.append(f"Keep the zip: `--since {safe_name(version)}` makes a later update pack from it.")
    return "\n".join(map(printable, [head, *(f"  {line}" for line in lines)]))


def _with_sheets(paper: str, languages: Sequence[ReleasedLanguage]) -> str:
    counts = {each.code: max(o.sheets for o in each.offers if o.paper.title == paper) for each in languages}
    if not (most := max(counts.values())):
        return paper
    each = ", ".join(f"{plural(sheets, 'sheet')} in {code}" for code, sheets in counts.items())
    return f"{paper} ({plural(most, 'sheet') if len(set(counts.values())) == 1 else each})"


def _kept(version: str, whole: PostedZip, pack: PostedZip | None = None) -> Iterator[str]:
    if not whole.files:
        return
    yield f"Version {version} was released before with the same content, so its zip stays as it is."
    if pack and not pack.files:
        yield "That zip does not hold this update pack: post the two side by side."
    if whole.is_from_another_cutsheet:
        yield "Another version of Cutsheet made it. --replace makes it afresh."


def _updates(languages: Sequence[ReleasedLanguage]) -> Iterator[str]:
    for language in languages:
        within = f" in {language.code}" if len(languages) > 1 else ""
        if language.changes is None:
            yield f"There is no update pack{within}: the earlier version was not in that language."
        else:
            said = {edition: [own.verdict("then") if own else _SAME] for edition, own in language.changes.items()}
            for names, what in by_edition(said, ENGLISH):
                yield f"Update from {language.since}{within}{f' ({names})' if names else ''}: {what}"


def _size(path: Path) -> str:
    return f"{max(0.1, path.stat().st_size / MEGABYTE):.1f} MB"
