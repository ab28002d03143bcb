"""The JSON Schema of the whole format, with the sections that the later stages own."""

from __future__ import annotations

import json

from cutsheet.definition.reference import json_schema
from cutsheet.playable.puzzle import PLAYABLE_KEYS
from cutsheet.vendors.catalog import PRODUCT_KEYS, VENDOR_KEYS


def schema_text(root: str = "game") -> str:
    return json.dumps(json_schema(root, PLAYABLE_KEYS, VENDOR_KEYS, PRODUCT_KEYS), indent=1) + "\n"
