"""What a meeting decided, who is to do what, and why."""
