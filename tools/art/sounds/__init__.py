"""Synthesised sounds."""
