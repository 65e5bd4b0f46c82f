"""The clickable tools, built from stock ipywidgets."""
