"""Shapes and text on a page, and how they are written as SVG or PDF. It knows no puzzle."""
