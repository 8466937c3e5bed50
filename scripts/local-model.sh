#!/usr/bin/env bash
# Sets up a small real model and serves it with llama.cpp or Ollama. Not part of CI.
set -euo pipefail

usage() {
	cat <<'EOF'
usage: scripts/local-model.sh [serve [LLAMA-SERVER FLAGS...] | ollama | setup]

  serve   serve the model with llama.cpp (the default)
  ollama  serve it with Ollama: much faster than conda-forge's llama.cpp on x86
  setup   only download and convert it

  MODEL    a SmolLM2 instruction model (HuggingFaceTB/SmolLM2-1.7B-Instruct)
  QUANT    the quantization (Q4_0)
  GGUF     a file to serve instead, with its own chat template
  PORT     on 127.0.0.1 (8080)
  CACHE    where downloads and models are kept (~/.cache/litreview/local-model)
  THREADS  how many to run on (the server's choice)
EOF
}

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/local-model
model=${MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct}
quant=${QUANT:-Q4_0}
port=${PORT:-8080}
cache=${CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/litreview/local-model}
weights=$cache/${model##*/}
gguf=${GGUF:-$weights-$quant.gguf}
context=8192

die() {
	echo "local-model: $*" >&2
	exit 1
}

# need PROGRAM PACKAGE takes PROGRAM from PATH, or else from conda-forge.
need() {
	PATH=$PATH:$cache/$1/bin
	command -v "$1" >/dev/null && return
	command -v micromamba >/dev/null || die "put $1 on PATH, or install micromamba to fetch it"
	micromamba create --yes --quiet --prefix "$cache/$1" --override-channels --channel conda-forge "$2"
}

build_model() {
	[[ -f $gguf ]] && return
	[[ -z ${GGUF:-} ]] || die "GGUF names no file: $GGUF"
	[[ $model == */SmolLM2-* ]] || die "only SmolLM2 can be converted: for another model, set GGUF to its file"
	need llama-server llama.cpp
	python3 -m venv "$cache/venv"
	"$cache/venv/bin/pip" install --quiet 'gguf==0.19.*' 'huggingface_hub==2.*' 'numpy==2.*'
	"$cache/venv/bin/hf" download "$model" config.json tokenizer.json model.safetensors --local-dir "$weights"
	nice "$cache/venv/bin/python" "$here/convert.py" "$weights" "$gguf.bf16"
	nice llama-quantize "$gguf.bf16" "$gguf.part" "$quant" >"$cache/quantize.log" 2>&1 ||
		die "llama-quantize failed: see $cache/quantize.log"
	mv "$gguf.part" "$gguf"
	rm "$gguf.bf16"
}

announce() {
	echo "Use it with: OPENAI_BASE_URL=http://127.0.0.1:$port/v1 litreview ask --model local --context-window $context QUESTION" >&2
}

# Both servers get one slot, so that each call has the whole context.
serve_llama() {
	need llama-server llama.cpp
	[[ -n ${GGUF:-} ]] || set -- --chat-template-file "$here/chat.jinja" "$@"
	[[ -z ${THREADS:-} ]] || set -- --threads "$THREADS" "$@"
	announce
	exec llama-server --model "$gguf" --alias local --host 127.0.0.1 --port "$port" \
		--ctx-size "$context" --parallel 1 --cache-ram 1024 --temp 0.2 --jinja "$@"
}

serve_ollama() {
	need ollama 'ollama=*=cpu*'
	{
		echo "FROM \"$(realpath "$gguf")\""
		[[ -n ${GGUF:-} ]] || printf 'TEMPLATE """%s\n"""\n' "$(<"$here/chat.gotmpl")"
		[[ -z ${THREADS:-} ]] || echo "PARAMETER num_thread $THREADS"
	} >"$cache/Modelfile"
	# Its own home keeps this server apart from any Ollama of the user's.
	export HOME=$cache/ollama-home OLLAMA_HOST=127.0.0.1:$port OLLAMA_NO_CLOUD=1
	export OLLAMA_MODELS=$HOME/models OLLAMA_CONTEXT_LENGTH=$context OLLAMA_NUM_PARALLEL=1
	mkdir -p "$HOME"
	! ollama list &>/dev/null || die "port $port is taken: set PORT"
	(
		until ollama list &>/dev/null; do
			kill -0 $$ 2>/dev/null || exit
			sleep 1
		done
		ollama create local --file "$cache/Modelfile" &>"$cache/create.log" || die "ollama create failed: see $cache/create.log"
		announce
	) &
	exec ollama serve
}

case ${1:-serve} in
serve | ollama | setup) ;;
-h | --help) usage && exit ;;
*) usage >&2 && exit 2 ;;
esac
mkdir -p "$cache"
build_model
case ${1:-serve} in
serve) serve_llama "${@:2}" ;;
ollama) serve_ollama ;;
esac
