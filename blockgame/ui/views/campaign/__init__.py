"""A campaign's map, and playing its steps."""
