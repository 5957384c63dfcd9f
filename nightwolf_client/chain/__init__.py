"""Bindings to the contracts: their types, their signatures, a node, and the rules in process."""
