"""`guide.pdf`: how to print, cut and assemble one build. It says only what that build needs."""

from cutsheet.documents.guide.checklist import Discard
from cutsheet.documents.guide.compose import make_guide

__all__ = ["Discard", "make_guide"]
