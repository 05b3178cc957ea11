"""The workshop's views. They draw the editing model in `authoring.workshop`, and pass input to it."""
