"""What only `check` tries, since it takes more than one load."""
