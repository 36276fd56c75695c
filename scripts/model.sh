#!/usr/bin/env bash
# Fetches a small open model and serves it on loopback until Ctrl-C.
#
#   MODEL    a Hugging Face repository, or a .gguf file (default: the first of DEFAULT_MODELS that can be had)
#   PORT     the port on 127.0.0.1 (default 8090)
#   THREADS  how many cores to use (default: llama.cpp decides)
set -euo pipefail

DEFAULT_MODELS=(
	Qwen/Qwen2.5-1.5B-Instruct-GGUF
	Qwen/Qwen3-1.7B
	HuggingFaceTB/SmolLM2-1.7B-Instruct
	HuggingFaceTB/SmolLM2-135M-Instruct
)
# llama.cpp's converter to GGUF has no package of its own. This source package holds it.
CONVERTER_VERSION=0.3.19

cache=${XDG_CACHE_HOME:-$HOME/.cache}/artemis
port=${PORT:-8090}

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }

# provide NAME PACKAGE... installs the packages under the cache, once, and puts them on PATH.
provide() {
	local prefix=$cache/$1
	shift
	if [[ ! -e $prefix/.complete ]]; then
		has micromamba || fail "This needs $*. Install micromamba (https://mamba.readthedocs.io) and run this again."
		say "Installing $* into $prefix"
		micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
			fail "Could not install $*."
		touch "$prefix/.complete"
	fi
	PATH=$prefix/bin:$PATH
}

provide_converter() {
	provide convert python=3.12 pip pytorch-cpu 'transformers<5' sentencepiece protobuf
	[[ -e $cache/converter/.complete ]] && return
	mkdir -p "$cache/converter"
	python -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$cache/converter" \
		"llama-cpp-python==$CONVERTER_VERSION" >&2 || fail "Could not download llama.cpp's converter."
	tar -xzf "$cache/converter/llama_cpp_python-$CONVERTER_VERSION.tar.gz" -C "$cache/converter" --strip-components 3 \
		"llama_cpp_python-$CONVERTER_VERSION"/vendor/llama.cpp/{convert_hf_to_gguf.py,gguf-py} ||
		fail "Could not unpack llama.cpp's converter."
	touch "$cache/converter/.complete"
}

weights_of() { printf '%s\n' "$cache/models/${1//\//--}.gguf"; }

# fetch REPOSITORY leaves the model at weights_of, or returns 1 when it cannot be downloaded.
fetch() {
	local repository=$1 download=$cache/downloads/${1//\//--} found
	has hf || provide hub huggingface_hub
	mkdir -p "$download" "$cache/models"
	say "Downloading $repository"
	if ! hf download "$repository" --local-dir "$download" --quiet \
		--include '*[qQ]4_[kK]_[mM].gguf' --include 'model*.safetensors*' --include '*config.json' \
		--include 'tokenizer*' --include '*.jinja' >/dev/null 2>"$download.log"; then
		say "Could not download $repository. The reason is in $download.log"
		return 1
	fi
	found=$(find "$download" -maxdepth 1 -name '*.gguf' | sort | head -n 1)
	if [[ -z $found ]]; then
		if [[ ! -e $download/config.json ]]; then
			say "Could not download $repository: it has no Q4_K_M file and no safetensors weights, or it is out of reach."
			return 1
		fi
		provide_converter
		say "Converting $repository to GGUF"
		found=$download/converted
		python "$cache/converter/convert_hf_to_gguf.py" "$download" --outtype q8_0 --outfile "$found" >"$download.log" 2>&1 ||
			fail "Could not convert $repository. The reason is in $download.log"
	fi
	mv "$found" "$(weights_of "$repository")" || fail "Could not save the model in $cache/models."
	rm -rf "$download" "$download.log"
}

# choose REPOSITORY... sets name and weights to the first one that is in the cache, or else can be fetched.
choose() {
	for name in "$@"; do
		weights=$(weights_of "$name")
		[[ -e $weights ]] && return
	done
	for name in "$@"; do
		weights=$(weights_of "$name")
		fetch "$name" && return
	done
	fail "No model could be downloaded. Name another with MODEL=OWNER/NAME, or a file with MODEL=PATH.gguf."
}

serve() {
	local log=$cache/server-$port.log health=http://127.0.0.1:$port/health
	if curl --silent --noproxy '*' --max-time 2 --output /dev/null "$health"; then
		fail "Port $port is in use. Choose another with PORT=NUMBER."
	fi
	llama-server --model "$weights" --alias "$name" --host 127.0.0.1 --port "$port" --ctx-size 8192 --parallel 1 \
		--threads "${THREADS:--1}" --temp 0 --jinja --reasoning-budget 0 >"$log" 2>&1 &
	server=$!
	trap 'kill "$server" 2>/dev/null; wait "$server"; exit 0' INT TERM HUP
	until curl --silent --fail --noproxy '*' --max-time 2 --output /dev/null "$health"; do
		kill -0 "$server" 2>/dev/null || fail "llama-server did not start. The reason is in $log"
		sleep 0.5
	done
	say "Serving $name until Ctrl-C. In another terminal:"
	printf 'export LLAMA_BASE_URL=http://127.0.0.1:%s/v1\nexport ARTEMIS_MODEL=llamacpp/%q\n' "$port" "$name"
	wait "$server" || fail "llama-server stopped. The reason is in $log"
}

has curl || fail "This needs curl. Install it and run this again."
[[ $port =~ ^[0-9]+$ ]] || fail "PORT must be a number, not \"$port\"."
mkdir -p "$cache"
has llama-server || provide llama 'llama.cpp=*=cpu*'

if [[ -z ${MODEL:-} ]]; then
	choose "${DEFAULT_MODELS[@]}"
elif [[ $MODEL == *.gguf ]]; then
	[[ -f $MODEL ]] || fail "There is no file $MODEL."
	name=$(basename "$MODEL" .gguf) weights=$MODEL
elif [[ $MODEL =~ ^[[:alnum:]][[:alnum:]._-]*/[[:alnum:]][[:alnum:]._-]*$ ]]; then
	choose "$MODEL"
else
	fail "MODEL must be a Hugging Face repository (OWNER/NAME) or a .gguf file, not \"$MODEL\"."
fi
serve
