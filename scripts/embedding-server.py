#!/usr/bin/env python3
"""Serve all-MiniLM-L6-v2 as /v1/embeddings on loopback, to try and measure hybrid ranking.

    pip install onnxruntime "tokenizers<1" numpy huggingface_hub
    scripts/embedding-server.py --port 18490

It answers one request at a time on one thread, whatever model the request names.
"""

import argparse
import json
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256  # what the model was trained to read
MAX_BODY = 1 << 20


class Model:
    def __init__(self, file: str) -> None:
        self.tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, file), options)

    def embed(self, text: str) -> tuple[NDArray[np.float32], int]:
        """Return the mean of a text's token vectors at unit length, and how many tokens it has."""
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self.session.run(None, feed)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector), ids.size


def handler(model: Model) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            if self.path != "/v1/embeddings":
                return self.send_error(HTTPStatus.NOT_FOUND)
            try:
                length = int(self.headers.get("Content-Length", ""))
                if not 0 < length <= MAX_BODY:
                    return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
                texts = json.loads(self.rfile.read(length))["input"]
                embedded = [model.embed(text) for text in ([texts] if isinstance(texts, str) else texts)]
            except (ValueError, KeyError, TypeError):
                return self.send_error(HTTPStatus.BAD_REQUEST, "input must be a text or a list of texts")
            tokens = sum(count for _, count in embedded)
            body = json.dumps({
                "data": [{"index": i, "embedding": vector.tolist()} for i, (vector, _) in enumerate(embedded)],
                "usage": {"prompt_tokens": tokens, "total_tokens": tokens},
            }).encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    return Handler


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--port", type=int, default=18490)
    parser.add_argument("--file", default="onnx/model_quantized.onnx", help="the weights, within " + REPOSITORY)
    args = parser.parse_args()
    server = HTTPServer(("127.0.0.1", args.port), handler(Model(args.file)), bind_and_activate=False)
    server.allow_reuse_address, server.request_queue_size = True, 64
    server.server_bind()
    server.server_activate()
    print(f"OPENAI_BASE_URL=http://127.0.0.1:{args.port}/v1", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
