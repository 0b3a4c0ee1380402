"""From text to flat arrays."""
