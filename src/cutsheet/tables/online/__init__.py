"""Saves online spreadsheets as local files. This package alone uses the network, and a build never calls it."""
