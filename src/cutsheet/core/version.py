"""The version of Cutsheet. It is here, so that any module can import it without the public API."""

__version__ = "0.2.0"
