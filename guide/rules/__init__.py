"""The rule engine: what the facts decide, and what is still worth asking."""
