"""The Court (G1 to G3)."""
