"""The JSON Schema of the whole format, with the sections that the later stages own."""

from __future__ import annotations

import json

from cutsheet.game.json_schema import json_schema
from cutsheet.playable.puzzle import PlayableKeys
from cutsheet.vendors.catalog import ProductKeys, VendorKeys


def schema_text(root: str = "game") -> str:
    return json.dumps(json_schema(root, PlayableKeys.keys, VendorKeys.keys, ProductKeys.keys), indent=1) + "\n"
