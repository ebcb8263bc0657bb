"""The wording of every rule, one module to a pack. `rules` holds the code that applies them."""
