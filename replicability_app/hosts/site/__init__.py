"""The static site: the same pages and the same Python, which runs in the browser on Pyodide."""
