"""From a text to a lecture. `markup/dialects` has first taken out all that is private."""
