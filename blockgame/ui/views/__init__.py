"""The arcade Views, a folder for each. They turn input into calls and state into sprites, and decide nothing."""
