"""The entailment model: fetching it, compiling it for ONNX Runtime, and running it."""
