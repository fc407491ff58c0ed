"""The app around `replicability_core`. Only `plot`, its command, routes and links are public."""
