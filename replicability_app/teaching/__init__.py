"""Lectures, the live class and its rooms. Each page here holds a scene."""
