"""Reusable drawings, as plain Plotly figure dictionaries, and the one palette."""
