"""The Records view."""
