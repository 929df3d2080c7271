"""Errante's speed, beside its peers. docs/performance.md has the figures and the method."""
