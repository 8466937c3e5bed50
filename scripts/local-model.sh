#!/usr/bin/env bash
# Sets up a small real model and serves it with llama.cpp. Not part of CI.
set -euo pipefail

usage() {
	cat <<'EOF'
usage: scripts/local-model.sh [setup | serve [LLAMA-SERVER FLAGS...]]

  MODEL  a SmolLM2 instruction model (HuggingFaceTB/SmolLM2-1.7B-Instruct)
  QUANT  the quantization (Q4_0)
  GGUF   a file to serve instead, with its own chat template
  PORT   on 127.0.0.1 (8080)
  CACHE  where downloads and models are kept (~/.cache/litreview/local-model)
EOF
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/local-model
model=${MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct}
quant=${QUANT:-Q4_0}
port=${PORT:-8080}
cache=${CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/litreview/local-model}
weights=$cache/${model##*/}
gguf=${GGUF:-$weights-$quant.gguf}
PATH=$PATH:$cache/llama/bin

die() {
	echo "local-model: $*" >&2
	exit 1
}

install_llama() {
	command -v llama-server >/dev/null && return
	command -v micromamba >/dev/null || die "put llama.cpp's llama-server on PATH, or install micromamba to fetch it"
	micromamba create --yes --quiet --prefix "$cache/llama" --override-channels --channel conda-forge llama.cpp
}

build_model() {
	[[ -f $gguf ]] && return
	[[ -z ${GGUF:-} ]] || die "GGUF names no file: $GGUF"
	[[ $model == */SmolLM2-* ]] || die "only SmolLM2 can be converted: for another model, set GGUF to its file"
	python3 -m venv "$cache/venv"
	"$cache/venv/bin/pip" install --quiet 'gguf==0.19.*' 'huggingface_hub==2.*' 'numpy==2.*'
	"$cache/venv/bin/hf" download "$model" config.json tokenizer.json model.safetensors --local-dir "$weights"
	nice "$cache/venv/bin/python" "$here/convert.py" "$weights" "$gguf.bf16"
	nice llama-quantize "$gguf.bf16" "$gguf.part" "$quant" >"$cache/quantize.log" 2>&1 ||
		die "llama-quantize failed: see $cache/quantize.log"
	mv "$gguf.part" "$gguf"
	rm "$gguf.bf16"
}

serve() {
	[[ -n ${GGUF:-} ]] || set -- --chat-template-file "$here/chat.jinja" "$@"
	echo "Use it with: OPENAI_BASE_URL=http://127.0.0.1:$port/v1 litreview ask --model local --context-window 8192 QUESTION" >&2
	# One slot gives each call the whole context. The others wait their turn.
	exec llama-server --model "$gguf" --alias local --host 127.0.0.1 --port "$port" \
		--ctx-size 8192 --parallel 1 --cache-ram 1024 --temp 0.2 --jinja "$@"
}

case ${1:-serve} in
setup | serve) ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac
mkdir -p "$cache"
install_llama
build_model
[[ ${1:-} == setup ]] || serve "${@:2}"
