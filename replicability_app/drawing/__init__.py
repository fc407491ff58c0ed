"""Figures as lists of typed marks, in 2D and 3D. The browser draws them; so can Plotly."""
