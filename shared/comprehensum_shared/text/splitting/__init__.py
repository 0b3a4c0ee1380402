"""The steps of sentence splitting: blocks, unwrap, stops, repairs, datelines, chunks."""
