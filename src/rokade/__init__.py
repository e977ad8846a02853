"""Rokade."""
