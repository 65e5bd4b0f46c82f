"""The clickable tools."""
