"""Which fitted boxes a release lists as those that its players may own."""

from dataclasses import replace

from cutsheet.changes.baseline import Baseline, with_own_boxes
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import Manifest
from cutsheet.changes.owned_boxes import OwnedBoxes
from cutsheet.changes.release_files import bare_version
from cutsheet.changes.roomy_boxes import fitted_boxes, roomy_boxes
from cutsheet.changes.snapshot import Snapshot
from cutsheet.exports.releases.folder import ReleaseFolder


def with_boxes(whole: Snapshot, layout: str | None, target: ReleaseFolder, since: Inventory | None) -> Snapshot:
    """Its own, and those that a pack would let players keep: the pack `since` that, or one from the version before,
    which may be made later. Once a version is out, its list stays as it is."""
    if not (own := fitted_boxes(whole.inventory)):
        return whole
    boxes, latest = OwnedBoxes(own, (), layout in ("fold", "glue")), target.latest_manifest(whole.game)
    same = target.manifest_of(target.version, whole.game)
    if same and (listed := same.inventory.boxes) and listed.own == own:
        boxes = boxes.including(listed.kept)  # even under `--replace`, as the packs that were made for it still serve
    is_out = latest and bare_version(latest.version) == bare_version(target.version)
    for before in () if is_out else (latest and with_own_boxes(latest.inventory, latest, whole), since):
        if before and before.boxes:
            judged = before.boxes._replace(is_glued=before.boxes.is_glued or boxes.is_glued)
            kept = roomy_boxes(replace(before, boxes=judged), whole.inventory, whole.layout)
            boxes = boxes.including(boxes.keeping(kept, before.boxes))
    return replace(whole, inventory=replace(whole.inventory, boxes=boxes))


def as_owned(baseline: Baseline, release: Manifest | None, now: Snapshot) -> Baseline:
    """A revision or a build does not tell which boxes players have kept. Only the `release` of that version does."""
    if baseline.version or not (own := fitted_boxes(baseline.inventory)):
        return baseline
    is_same = release and release.inventory.only(own).looks == baseline.inventory.only(own).looks
    boxes: OwnedBoxes | None = OwnedBoxes(own, (dict.fromkeys(own),))
    if release and is_same:
        boxes = with_own_boxes(release.inventory, release, now).boxes
    return replace(baseline, inventory=replace(baseline.inventory, boxes=boxes))
