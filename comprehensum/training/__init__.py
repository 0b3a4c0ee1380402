"""All fitting. Nothing on the way to a summary imports it."""
