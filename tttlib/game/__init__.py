"""The rules, and boards as text."""
