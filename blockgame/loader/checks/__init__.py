"""Errors that show only once the layers are merged."""
