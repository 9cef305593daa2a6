"""Generates the demo's models and animation clips."""
