"""A page's picture as a file, drawn by the stage's own renderer under Node."""
