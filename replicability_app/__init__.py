"""The app around `replicability_core`. Only its command, routes and links are public."""
