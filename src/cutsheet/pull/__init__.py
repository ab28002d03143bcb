"""Saves online spreadsheets as local files. This package alone uses the network, and a build never calls it."""

from cutsheet.pull.linked import LinkedFile, linked_files
from cutsheet.pull.update import LocalEditError, Pulled, pull_files

__all__ = ["LinkedFile", "LocalEditError", "Pulled", "linked_files", "pull_files"]
