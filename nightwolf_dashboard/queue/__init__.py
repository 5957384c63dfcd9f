"""Waiting for a Standard or Staked table."""
