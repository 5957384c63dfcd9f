"""The operator's side: matchmaker, oracle, relay, and the timers that move games on."""
