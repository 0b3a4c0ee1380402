"""What a reader minds in a summary: asides, references that dangle, and a fact told twice."""
