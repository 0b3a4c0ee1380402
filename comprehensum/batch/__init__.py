"""One summary for each of any number of clusters, on one core, several, or a Dask cluster."""

from comprehensum.batch.run import BatchReport, summarize_batch

__all__ = ["BatchReport", "summarize_batch"]
