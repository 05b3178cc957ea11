"""Panels and other screen parts that several views share."""
