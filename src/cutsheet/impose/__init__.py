"""Puts pieces on paper."""
