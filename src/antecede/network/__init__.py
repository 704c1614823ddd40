"""Model files, windows and the ONNX sessions."""
