"""Sheets, downloads and exports, for the Print and Export views."""
