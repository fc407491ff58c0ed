"""Lectures: steps that each hold a scene."""
