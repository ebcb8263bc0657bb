"""The one import of onnxruntime, made with its usage reporting switched off."""

import os

# Read once, as the library loads; without it onnxruntime reports to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

from onnxruntime import InferenceSession, SessionOptions

__all__ = ["InferenceSession", "SessionOptions"]
