"""Kinds, slots and colours as plain values, with no Django."""
