"""Tools for those who write rulesets. None of them needs a window."""
