"""Nightwolf for `ape console` and `ape run` scripts, with no `await`."""
