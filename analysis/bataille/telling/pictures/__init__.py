"""Plots, and cards as SVG."""
