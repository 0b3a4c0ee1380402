"""What answers a query: its form, the evidence in each sentence, and the model that weighs them."""
