"""Convert a SmolLM2 checkpoint to GGUF: convert.py MODEL_FOLDER OUTPUT.gguf

llama.cpp's own converter needs PyTorch, and is not in its binary packages.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[np.uint16]  # bfloat16, which NumPy lacks


def read_tensors(path: Path) -> Iterator[tuple[str, Tensor]]:
    """Yield the tensors of a safetensors file, mapped and not loaded."""
    data = np.memmap(path, dtype=np.uint8, mode="r")
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:start].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}, and only BF16 can be converted")
        first, last = entry["data_offsets"]
        tensor = data[start + first : start + last].view(np.uint16)
        yield name, tensor.reshape(entry["shape"])


def interleave(weights: Tensor, heads: int) -> Tensor:
    """Reorder each head's rows from two halves into the pairs that llama.cpp rotates."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_architecture(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    out.add_vocab_size(config["vocab_size"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(out: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    out.add_token_merges(
        [m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]]
    )
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)


def add_tensors(out: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for source, tensor in read_tensors(folder / "model.safetensors"):
        name = names.get_name(source, try_suffixes=(".weight",))
        if name is None:
            sys.exit(f"{source} is not a tensor of a Llama model")
        if ".q_proj." in source:
            tensor = interleave(tensor, config["num_attention_heads"])
        elif ".k_proj." in source:
            tensor = interleave(tensor, config["num_key_value_heads"])
        if tensor.ndim == 1:  # norms must be float32
            out.add_tensor(name, (tensor.astype(np.uint32) << 16).view(np.float32))
        else:
            out.add_tensor(name, tensor, raw_dtype=gguf.GGMLQuantizationType.BF16)


def convert(folder: Path, output: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    out = gguf.GGUFWriter(output, "llama")
    out.add_name(folder.name)
    add_architecture(out, config)
    add_tokenizer(out, folder, config)
    add_tensors(out, folder, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
