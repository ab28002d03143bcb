"""The JSON Schema of the whole format, with the sections that the later stages own."""

from __future__ import annotations

import json

from cutsheet.exports.releases.settings import ReleaseKeys
from cutsheet.exports.vendors.catalog import ProductKeys, VendorKeys
from cutsheet.game.json_schema import json_schema
from cutsheet.game.playable.puzzle import PlayableKeys


def schema_text(root: str = "game") -> str:
    schema = json_schema(root, PlayableKeys.keys, VendorKeys.keys, ProductKeys.keys, release=ReleaseKeys.keys)
    return json.dumps(schema, indent=1) + "\n"
