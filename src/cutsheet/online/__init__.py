"""Saves online spreadsheets as local files. This package alone uses the network, and a build never calls it."""

from cutsheet.online.linked import LinkedFile, linked_files
from cutsheet.online.update import LocalEditError, Pulled, pull_files

__all__ = ["LinkedFile", "LocalEditError", "Pulled", "linked_files", "pull_files"]
