"""What every view draws with: boxes, colours, text and tiles."""
