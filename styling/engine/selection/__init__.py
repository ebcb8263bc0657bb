"""The fixed sequence that picks an outfit. `dressing` runs it from pins to accessories."""
