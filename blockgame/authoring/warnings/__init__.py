"""The checks behind `lint.py`, each for one kind of likely mistake."""
