"""`--ink low`: any piece, redrawn as lines and dark marks on bare paper."""

from cutsheet.pictures.ink.redraw import low_ink

__all__ = ["low_ink"]
