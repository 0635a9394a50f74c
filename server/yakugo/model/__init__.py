"""ModernBERT as a masked language model on ONNX Runtime: fetched once, converted once, then run."""
