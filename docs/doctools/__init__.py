"""Builds the manual's examples and writes its reference, for `docs/generate.py` and `tests/test_docs.py`."""
