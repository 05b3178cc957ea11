"""The stack: locked cells, what clears, and what falls afterwards."""
