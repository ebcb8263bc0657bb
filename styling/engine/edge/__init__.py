"""The JSON edge: the only place where the engine meets dictionaries."""
