"""The JSON Schema of the whole format, with the sections that the later stages own."""

from __future__ import annotations

import json

from cutsheet.game.json_schema import json_schema
from cutsheet.playable.puzzle import PlayableKeys
from cutsheet.releases.settings import ReleaseKeys
from cutsheet.vendors.catalog import ProductKeys, VendorKeys


def schema_text(root: str = "game") -> str:
    schema = json_schema(root, PlayableKeys.keys, VendorKeys.keys, ProductKeys.keys, release=ReleaseKeys.keys)
    return json.dumps(schema, indent=1) + "\n"
