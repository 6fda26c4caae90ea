"""Download, compile and run the embedder and the reranker."""
